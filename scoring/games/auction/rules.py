"""The house rules of Auction Forty-Fives and 110."""

from dataclasses import dataclass, replace

from scoring.games.five_family import MUST_TRUMP, WITH_JOKER, FiveFamilyRules
from scoring.games.options import Number, rule

JINK = 30  # The highest bid: five tricks and the best trump.
NEARLY_HOME = 100

_TARGET = Number(
    default=120,
    label="Points to win",
    says="The game is to {}. The hand is played out, and the bidder is counted first.",
    least=1,
    most=1_000_000,
)
_MIN_BID = Number(
    default=15, label="Smallest bid", says="The smallest bid is {}.", least=5, most=JINK
)


@dataclass(frozen=True, kw_only=True)
class AuctionRules(FiveFamilyRules):
    target: int = rule(_TARGET)
    min_bid: int = rule(_MIN_BID)
    jink_made: int = rule(
        Number(
            default=60,
            label="Points for a jink made",
            says="A bid of 30 (the jink) that is made scores {}.",
            least=0,
            most=10_000,
        )
    )
    jink_failed: int = rule(
        Number(
            default=30,
            label="Points lost by a failed jink",
            says="A jink that fails loses {}.",
            least=0,
            most=10_000,
        )
    )
    min_bid_from_100: int | None = rule(
        Number(
            default=None,
            label="Smallest bid for a side on 100 or more",
            says="A side on 100 or more must bid at least {}.",
            unset="A side on 100 or more bids like any other.",
            least=5,
            most=JINK,
        )
    )
    no_bid_below: int | None = rule(
        Number(
            default=None,
            label="Score below which a side may not bid",
            says="A side below {} may not bid.",
            unset="No score is too low to bid from.",
            least=-1_000_000,
            most=0,
        )
    )
    must_trump: bool = rule(replace(MUST_TRUMP, default=False))

    def conflicts(self) -> dict[str, str]:
        bids = {"min_bid": self.min_bid, "min_bid_from_100": self.min_bid_from_100 or 0}
        return {name: "Bids go in fives." for name, bid in bids.items() if bid % 5}


@dataclass(frozen=True, kw_only=True)
class OneTenRules(AuctionRules):
    target: int = rule(replace(_TARGET, default=110))
    min_bid: int = rule(replace(_MIN_BID, default=10))
    joker: bool = rule(replace(WITH_JOKER, default=True))
