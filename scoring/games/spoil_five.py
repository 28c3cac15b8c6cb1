"""Spoil Five: take three tricks for the pool, or spoil the hand and let it grow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scoring.checker import Checker, join_words
from scoring.games.base import (
    CardGame,
    Ending,
    Hand,
    Line,
    Preset,
    Setup,
    Shorthand,
    State,
    Step,
    add_lines,
    counted,
    leaders,
    number_or_word,
    penalty_lines,
)
from scoring.games.facts import PoolFact
from scoring.games.five_family import PLAY, TRICKS, FiveFamilyRules
from scoring.games.options import Choice, Flag, Number, rule

RESULTS = {
    "won": "{} took the pool",
    "spoiled": "Spoiled",
    "jinx_made": "{} made a jinx",
    "jinx_failed": "{} failed a jinx",
}
# What the named player must have taken, and how to say so.
TRICKS_OF_RESULT = {
    "won": (range(3, 6), "A winner has three tricks or more"),
    "jinx_made": (range(5, 6), "A made jinx has all five tricks"),
    "jinx_failed": (range(3, 5), "A failed jinx has three or four tricks"),
}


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


@dataclass(frozen=True, kw_only=True)
class SpoilFiveState(State):
    chips_in_pool: int = 0

    @property
    def pool(self) -> int:
        return self.chips_in_pool

    def figures(self) -> dict[str, object]:
        return {"pool": self.pool}


class SpoilFive(CardGame[SpoilFiveRules, SpoilFiveState]):
    key = pad = "spoil_five"
    name = "Spoil Five"
    unit = "chips"
    sides = range(2, 11)
    players_per_side = range(1, 2)
    usual_sides = 5
    hand_keys = ("result", "side", "tricks")
    has_pool = True
    rules_type = SpoilFiveRules
    presets = (
        Preset("Classic", "Ten deals, everyone antes, and the jinx is played.", {}),
        Preset(
            "Quick",
            "Five deals, and a leftover pool is shared out.",
            {"deals": 5, "leftover": "split"},
        ),
        Preset(
            "Rollover",
            "Ten deals, and a leftover pool opens the next night.",
            {"leftover": "carry"},
        ),
    )
    basics = (
        "Each plays alone for a pool of chips. Three tricks take it; otherwise the hand is "
        "spoiled and the pool stays. Chips are counters, not money.",
        *PLAY,
    )
    shorthand = Shorthand(
        "The winner's number, or s for spoiled. Add j for a made jinx, or f for a failed one.",
        "2\ns\n3 j",
    )

    def carries_pool(self, rules: SpoilFiveRules) -> bool:
        return rules.leftover == "carry"

    def start(self, setup: Setup[SpoilFiveRules]) -> SpoilFiveState:
        return SpoilFiveState(totals=(0,) * setup.sides, chips_in_pool=setup.opening_pool)

    def play(
        self, check: Checker, setup: Setup[SpoilFiveRules], state: SpoilFiveState, hand: Hand
    ) -> Step[SpoilFiveState]:
        result, side = _read_result(check, setup, hand.parts)
        check.finish()

        rules, everyone = setup.rules, range(setup.sides)
        dealer = (setup.first_dealer + state.dealt) % setup.sides
        payers = [dealer] if state.pool and rules.after_spoil == "dealer" else everyone
        lines = [Line(payer, "Ante", -rules.ante) for payer in payers]
        lines += penalty_lines(hand.penalties)
        pool = at_stake = state.pool - sum(line.points for line in lines)
        if result in ("won", "jinx_made"):
            lines.append(Line(side, "Took the pool", pool))
            pool = 0
        else:
            lines.append(Line(None, f"The pool of {pool} stays"))
        if result == "jinx_made":
            lines += [Line(each, "Paid the jinx", -rules.ante) for each in everyone if each != side]
            lines.append(Line(side, "Made the jinx", rules.ante * (setup.sides - 1)))

        dealt, time_called = state.dealt + 1, state.time_called or hand.time_called
        over = dealt >= rules.deals or time_called
        if over and rules.leftover == "split":
            lines += _split(pool, dealer, setup.sides)
            pool = 0
        totals = add_lines(state.totals, lines)
        ending = _judge(setup, totals, pool, dealt) if over else None
        return Step(
            SpoilFiveState(
                totals=totals,
                dealt=dealt,
                time_called=time_called,
                ending=ending,
                chips_in_pool=pool,
            ),
            tuple(lines),
            (PoolFact(side, result, at_stake, pool),),
        )

    def summarise(self, hand: Mapping[str, Any], names: Sequence[str]) -> str:
        side = hand.get("side")
        return RESULTS[hand["result"]].format("" if side is None else names[side])

    def read_shorthand(self, words: Sequence[str]) -> dict[str, object]:
        if list(words) == ["s"]:
            return {"result": "spoiled"}
        if not words:
            return {}
        mark = " ".join(words[1:])
        result = {"": "won", "j": "jinx_made", "f": "jinx_failed"}.get(mark, mark)
        return {"result": result, "side": number_or_word(words[0], -1)}

    def check_winners(
        self, check: Checker, setup: Setup[SpoilFiveRules], winners: Sequence[int]
    ) -> None:
        if setup.rules.level == "play_on":
            super().check_winners(check, setup, winners)

    def check_totals(
        self,
        check: Checker,
        setup: Setup[SpoilFiveRules],
        totals: Sequence[int],
        winners: Sequence[int],
    ) -> None:
        left = setup.opening_pool - sum(totals)
        carried = self.carries_pool(setup.rules)
        if left < 0 or (left > 0 and not carried):
            message = (
                f"Chips won and lost add up to {sum(totals)}, "
                f"but should add up to {setup.opening_pool}{' or less' if carried else ''}."
            )
            check.fault("totals", "chips_total", message)
        if tuple(winners) != leaders(totals):
            check.fault("totals", "winner_behind", "The winner is whoever has the most chips.")


def _read_result(
    check: Checker, setup: Setup[SpoilFiveRules], parts: Mapping[str, object]
) -> tuple[str, int | None]:
    faults = len(check.problems)
    result = check.choice(parts.get("result"), "result", "The result", RESULTS)
    side = None
    if result == "spoiled":
        if parts.get("side") is not None:
            check.fault("side", "spoiled_side", "A spoiled hand has no winner to name.")
    elif len(check.problems) == faults:
        side = check.side(parts.get("side"), "side", "The player who won or jinxed", setup.sides)
    readable = len(check.problems) == faults
    if result == "spoiled" and setup.sides == 2:
        message = "With two players, one always takes three tricks: the hand can't be spoiled."
        check.fault("result", "cannot_spoil", message)
    if result.startswith("jinx") and not setup.rules.jinx:
        check.fault("result", "no_jinx", "The jinx isn't played at this table.")
    tricks = _read_tricks(check, setup.sides, parts.get("tricks"))
    if tricks and readable:
        _check_tricks_fit(check, setup.names, result, side, tricks)
    return result, side


def _read_tricks(check: Checker, sides: int, raw: object) -> list[int]:
    if raw is None:
        return []
    if not (isinstance(raw, list) and len(raw) == sides):
        check.fault("tricks", "tricks_shape", "Give every player's tricks, or none.")
        return []
    faults = len(check.problems)
    tricks = [check.whole(each, "tricks", "A trick count", 0, TRICKS) for each in raw]
    return tricks if len(check.problems) == faults else []


def _check_tricks_fit(
    check: Checker, names: Sequence[str], result: str, side: int | None, tricks: Sequence[int]
) -> None:
    if sum(tricks) > TRICKS or (side is None and sum(tricks) < TRICKS):
        check.fault("tricks", "tricks_total", f"Tricks add up to {sum(tricks)}; a hand has 5.")
    if side is None:
        if max(tricks) > 2:
            taker = names[leaders(tricks)[0]]
            message = f"{taker} took {max(tricks)} tricks, so the hand wasn't spoiled."
            check.fault("tricks", "tricks_result", message)
        return
    allowed, expected = TRICKS_OF_RESULT[result]
    if tricks[side] not in allowed:
        check.fault("tricks", "tricks_result", f"{expected}; {names[side]} has {tricks[side]}.")


def _split(pool: int, dealer: int, sides: int) -> list[Line]:
    each, odd = divmod(pool, sides)
    shares = [((dealer + 1 + turn) % sides, each + (turn < odd)) for turn in range(sides)]
    return [Line(side, "Share of the leftover pool", chips) for side, chips in shares if chips]


def _judge(
    setup: Setup[SpoilFiveRules], totals: Sequence[int], pool: int, dealt: int
) -> Ending | None:
    rules, ahead = setup.rules, leaders(totals)
    if (pool and rules.leftover == "play_on") or (len(ahead) > 1 and rules.level == "play_on"):
        return None
    who = join_words([setup.names[side] for side in ahead], "and")
    carried = f" A pool of {pool} is carried on." if pool else ""
    if dealt < rules.deals:
        return Ending(ahead, "time", f"{who} had the most chips when time was up.{carried}")
    after = counted(dealt, "deal")
    return Ending(ahead, "deals", f"{who} had the most chips after {after}.{carried}")
