"""Who takes a trick, in any game with trumps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scoring.games.cards import SUITS, Card


@dataclass(frozen=True, slots=True)
class OrderRow:
    """A line of the printed card order, highest card first."""

    label: str
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Ranking:
    """The pack sorted into the suits that its cards play as, each with its highest card first."""

    trump: str
    suits: Mapping[str, tuple[Card, ...]]

    @property
    def trumps(self) -> tuple[Card, ...]:
        return self.suits[self.trump]

    def suit_of(self, card: Card) -> str:
        return self.trump if card in self.trumps else card.suit

    def of_suit(self, suit: str, cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(card for card in cards if self.suit_of(card) == suit)

    def winning(self, trick: Sequence[Card]) -> int | None:
        if not trick:
            return None
        contenders = (*self.trumps, *self.suits[self.suit_of(trick[0])])
        return next(trick.index(card) for card in contenders if card in trick)

    def why_winning(self, trick: Sequence[Card], winner: Card) -> str:
        suit = self.suit_of(winner)
        place = "only" if len(self.of_suit(suit, trick)) == 1 else "highest"
        if len(trick) == 1:
            why = "it is the only card played so far"
        elif suit != self.trump:
            why = (
                f"no trump has been played, and it is the {place} card of the suit led "
                f"({SUITS[suit]})"
            )
        elif len(self.of_suit(suit, trick)) < len(trick):
            why = f"it is the {place} trump played, and any trump beats the other suits"
        else:
            why = "it is the highest trump played"
        return f"The {winner.name} is winning: {why}."
