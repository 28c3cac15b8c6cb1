"""The card order of Spoil Five, Twenty-Five and Forty-Five: high in red, low in black."""

from collections.abc import Sequence
from functools import cache

from scoring.games.cards import RANKS, SUITS, Card
from scoring.games.referee.ranking import OrderRow, Ranking

ACE_OF_HEARTS = Card("A", "H")
COURTS = ("K", "Q", "J")
NUMBERS = tuple(rank for rank in RANKS if rank.isdigit())


def top_trumps(trump: str) -> tuple[Card, Card, Card]:
    return Card("5", trump), Card("J", trump), ACE_OF_HEARTS


@cache
def ranking_for(trump: str, *, silent_ace: bool = False) -> Ranking:
    ace = Card("A", trump)
    # A card keeps the first place that it is given.
    trumps = tuple(dict.fromkeys((*top_trumps(trump), ace, *_plain(trump))))
    if silent_ace:
        trumps = (*(card for card in trumps if card != ace), ace)
    return Ranking(trump, {suit: trumps if suit == trump else _plain(suit) for suit in SUITS})


def _plain(suit: str) -> tuple[Card, ...]:
    red = Card("A", suit).red
    ranks = (*COURTS, *NUMBERS, "A") if red else (*COURTS, "A", *reversed(NUMBERS))
    return tuple(card for rank in ranks if (card := Card(rank, suit)) != ACE_OF_HEARTS)


_ROWS = {"H": "Hearts", "D": "Diamonds", "C": "Clubs or spades"}
CARD_ORDER = (
    *(OrderRow(f"{label}, trump", ranking_for(suit).trumps) for suit, label in _ROWS.items()),
    *(OrderRow(f"{label}, plain", _plain(suit)) for suit, label in _ROWS.items()),
)


def explain_order(ranking: Ranking, trick: Sequence[Card], winner: Card) -> list[str]:
    """Whatever about this win would surprise someone used to aces high."""
    suit = ranking.suit_of(winner)
    beaten = [card for card in ranking.of_suit(suit, trick) if card != winner]
    five, jack, ace_of_hearts = ranking.trumps[:3]
    if winner == five:
        return ["The five of trumps is the highest card of all."]
    if winner == jack:
        return ["The jack of trumps is beaten only by the five of trumps."]
    if winner == ace_of_hearts == ACE_OF_HEARTS:
        return ["The ace of hearts is beaten only by the five and the jack of trumps."]

    notes = []
    if suit != ranking.trump and Card("A", suit) in beaten:
        place = "is the lowest of its suit" if winner.red else "ranks below the jack"
        notes.append(f"When {SUITS[suit]} aren't trumps, their ace {place}.")
    if not winner.red and winner.rank in NUMBERS and any(each.rank in NUMBERS for each in beaten):
        notes.append("In the black suits, low number cards beat high ones.")
    return notes
