"""The house rules of Spoil Five."""

from dataclasses import dataclass

from scoring.games.five_family import FiveFamilyRules
from scoring.games.options import Choice, Flag, Number, rule


@dataclass(frozen=True, kw_only=True)
class SpoilFiveRules(FiveFamilyRules):
    deals: int = rule(
        Number(
            default=10,
            label="Deals in a game",
            says="A game is {} deals, and the most chips wins.",
            one="A game is one deal, and the most chips wins.",
            least=1,
            most=1_000,
        )
    )
    ante: int = rule(
        Number(
            default=1,
            label="Chips in an ante",
            says="The ante before each deal is {} chips.",
            one="The ante before each deal is one chip.",
            least=1,
            most=1_000,
        )
    )
    after_spoil: str = rule(
        Choice(
            default="all",
            label="Who antes while a pool stands",
            choices={
                "all": "Everyone antes again after a spoiled hand.",
                "dealer": "While a pool stands, only the next dealer antes.",
            },
        )
    )
    jinx: bool = rule(
        Flag(
            default=True,
            label="The jinx is played",
            on="Take the first three tricks and you may jinx: all five win the pool and an ante "
            "from each other player, but a lost trick leaves you nothing.",
            off="The jinx is not played.",
        )
    )
    leftover: str = rule(
        Choice(
            default="play_on",
            label="A pool left after the last deal",
            choices={
                "play_on": "If a pool stands after the last deal, deal on until it is won.",
                "split": "A pool left at the end is shared out from the last dealer's left.",
                "carry": "A pool left at the end is carried to the next night.",
            },
        )
    )
    level: str = rule(
        Choice(
            default="share",
            label="Leaders level at the end",
            choices={
                "share": "Level players share the place.",
                "play_on": "If the leaders are level, deal on until one is ahead.",
            },
        )
    )
