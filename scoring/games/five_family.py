"""What Spoil Five, Twenty-Five and Forty-Five have in common."""

from dataclasses import dataclass

from scoring.games.options import Flag, Rules, rule

TRICKS = 5

PLAY = (
    "Five cards each, dealt as three and two. The next card is turned up and names trumps.",
    "The highest trump takes the trick, or else the highest card of the suit led.",
    "To a plain suit, follow or trump as you like. To a trump, play a trump if you can; but the "
    "five, the jack and the ace of hearts may be held back when a lower trump is led.",
    "Whoever holds the ace of trumps may rob the turned card before playing, or must say that "
    "they decline. An ace kept in silence becomes the lowest trump.",
)


@dataclass(frozen=True, kw_only=True)
class FiveFamilyRules(Rules):
    must_trump: bool = rule(
        Flag(
            default=True,
            label="A player who can't follow must trump",
            on="If you can't follow a plain suit, you must trump if you can.",
            off="If you can't follow a plain suit, you may play anything.",
        )
    )
