"""Reads a hand's result, and holds any trick counts to it."""

from collections.abc import Collection, Mapping, Sequence

from scoring.checker import Checker
from scoring.games.base import Setup, leaders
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


def read_leaver(
    check: Checker, setup: Setup[SpoilFiveRules], parts: Mapping[str, object], gone: Collection[int]
) -> int:
    side = check.side(parts["leaves"], "leaves", "The player who leaves", setup.sides)
    check.finish()
    if any(key in parts for key in ("result", "side", "tricks")):
        message = "A player leaves between deals, so give the deal's result by itself."
        check.fault("leaves", "leaves_shape", message)
    if side in gone:
        check.fault("leaves", "has_left", f"{setup.names[side]} has left the game.")
    elif setup.sides - len(gone) == 2:
        message = "At least two must stay. To stop now, call time or report the result."
        check.fault("leaves", "too_few_stay", message)
    return side


def read_result(
    check: Checker,
    setup: Setup[SpoilFiveRules],
    parts: Mapping[str, object],
    gone: Collection[int] = (),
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
    if result == "spoiled" and setup.sides - len(gone) == 2:
        message = "With two players, one always takes three tricks: the hand can't be spoiled."
        check.fault("result", "cannot_spoil", message)
    if result.startswith("jinx") and not setup.rules.jinx:
        check.fault("result", "no_jinx", "The jinx isn't played at this table.")
    tricks = _read_tricks(check, setup.sides, parts.get("tricks"))
    if tricks and readable:
        _check_tricks_fit(check, setup.names, result, side, tricks)
    for each in gone:
        if (readable and each == side) or (tricks and tricks[each]):
            check.fault("side", "has_left", f"{setup.names[each]} has left the game.")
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
