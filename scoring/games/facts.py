"""What a hand leaves behind for statistics. Each kind is stored as a row of its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BidFact:
    """A side's contract (`seat` is None), or one player's part in the bidding."""

    side: int
    seat: int | None
    tricks_bid: int
    tricks_taken: int | None
    blind: bool
    made: bool


@dataclass(frozen=True)
class BagFact:
    side: int
    added: int
    held: int
    penalty: int


@dataclass(frozen=True)
class PoolFact:
    """`chips` was at stake; `side` took it, or failed in a jinx."""

    side: int | None
    result: str
    chips: int
    left: int


@dataclass(frozen=True)
class TrickFact:
    side: int
    taken: int
    best_trump: bool


@dataclass(frozen=True)
class AuctionFact:
    """The winning bid, and the points that its side took. With no `side`, nobody bid."""

    side: int | None
    bid: int
    taken: int


Fact = BidFact | BagFact | PoolFact | TrickFact | AuctionFact
