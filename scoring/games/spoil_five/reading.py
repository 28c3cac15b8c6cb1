"""Reads a hand's result, and holds any trick counts to it."""

from collections.abc import Mapping, Sequence

from scoring.checker import Checker
from scoring.games.base import (
    Setup,
    leaders,
)
from scoring.games.five_family import TRICKS
from scoring.games.spoil_five.rules import SpoilFiveRules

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


def read_result(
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
