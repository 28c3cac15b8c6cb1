"""The pack of 52, and the jokers. How its cards rank is each game's own business."""

from dataclasses import dataclass

SUITS = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
SUIT_SYMBOLS = {"H": "♥", "D": "♦", "C": "♣", "S": "♠"}
RANK_NAMES = {
    "A": "ace",
    "K": "king",
    "Q": "queen",
    "J": "jack",
    "10": "ten",
    "9": "nine",
    "8": "eight",
    "7": "seven",
    "6": "six",
    "5": "five",
    "4": "four",
    "3": "three",
    "2": "two",
}
RANKS = tuple(RANK_NAMES)
JOKER_NAMES = {"JK": "joker", "BJ": "big joker", "LJ": "little joker"}


@dataclass(frozen=True, slots=True)
class Card:
    """A joker has no suit."""

    rank: str
    suit: str

    @property
    def code(self) -> str:
        return self.rank + self.suit

    @property
    def name(self) -> str:
        return JOKER_NAMES.get(self.rank) or f"{RANK_NAMES[self.rank]} of {SUITS[self.suit]}"

    @property
    def symbol(self) -> str:
        return self.rank + SUIT_SYMBOLS.get(self.suit, "")

    @property
    def red(self) -> bool:
        return self.suit in ("H", "D")


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
JOKERS = JOKER, BIG_JOKER, LITTLE_JOKER = tuple(Card(code, "") for code in JOKER_NAMES)
