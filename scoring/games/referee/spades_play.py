"""Play in Spades: follow suit, and lead no spade until spades are broken."""

from scoring.games.cards import RANKS, SUITS, Card
from scoring.games.referee.question import FIXED_TRUMP, Asks, Question
from scoring.games.referee.ranking import OrderRow, Ranking
from scoring.games.referee.ruling import NOTHING_ASKED, TRICK_COMPLETE, Answer, Playable, named
from scoring.games.spades.rules import TRICKS, SpadesRules

ASKS = Asks(trump=False, robbing=False, spades_broken=True, most_held=TRICKS, most_in_trick=4)
RANKING = Ranking(FIXED_TRUMP, {suit: tuple(Card(rank, suit) for rank in RANKS) for suit in SUITS})
CARD_ORDER = (
    OrderRow("Spades, always trump", RANKING.trumps),
    OrderRow("Hearts, diamonds or clubs", RANKING.suits["H"]),
)


def judge(question: Question[SpadesRules]) -> Answer:
    trick = question.trick
    winning = RANKING.winning(trick)
    reasons = []
    if winning is not None:
        reasons.append(RANKING.why_winning(trick, trick[winning]))
        if not question.spades_broken:
            reasons += _on_breaking(trick)
    playable = _playable(question)
    reasons += playable.reasons
    return Answer(winning, playable.cards, tuple(reasons) or (NOTHING_ASKED,))


def _on_breaking(trick: tuple[Card, ...]) -> list[str]:
    """What this trick has to do with spades that weren't broken before it."""
    if trick[0] in RANKING.trumps:
        return ["Until spades are broken, only a player who holds nothing else may lead one."]
    if RANKING.of_suit(RANKING.trump, trick):
        return ["A spade has been played on another suit, so spades are now broken."]
    return []


def _playable(question: Question[SpadesRules]) -> Playable:
    trick, holding = question.trick, question.holding
    if not holding:
        return Playable()
    if len(trick) == ASKS.most_in_trick:
        return TRICK_COMPLETE
    if not trick:
        return _leads(holding, broken=question.spades_broken)

    led = SUITS[trick[0].suit]
    if following := RANKING.of_suit(trick[0].suit, holding):
        reason = f"You must follow {led}, the suit led: play {named(following, 'or')}."
        return Playable(following, (reason,))
    reasons = [f"You hold no {led}, the suit led, so you may play any card."]
    if RANKING.of_suit(RANKING.trump, holding):
        reasons.append("You may trump with a spade, broken or not, but you don't have to.")
    return Playable(holding, tuple(reasons))


def _leads(holding: tuple[Card, ...], *, broken: bool) -> Playable:
    plain = tuple(card for card in holding if card not in RANKING.trumps)
    if plain == holding:
        return Playable(holding, ("You may lead any card that you hold.",))
    if broken:
        return Playable(holding, ("Spades are broken, so you may lead any card.",))
    if not plain:
        reason = "Spades aren't broken, but you hold nothing else, so you may lead one."
        return Playable(holding, (reason,))
    reason = (
        "Spades aren't broken: you may lead any card but a spade, "
        "until one has been played on another suit."
    )
    return Playable(plain, (reason,))
