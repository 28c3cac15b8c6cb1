"""Penalties, which any game's hand may carry apart from its real tricks."""

from collections.abc import Collection
from dataclasses import dataclass

from scoring.checker import Checker

MOST_PENALTIES = 10
LONGEST_REASON = 200


@dataclass(frozen=True, slots=True)
class Penalty:
    kind: str
    side: int
    points: int = 0
    reason: str = ""


def read_penalties(
    check: Checker, raw: object, sides: int, kinds: Collection[str]
) -> tuple[Penalty, ...]:
    if raw is None:
        return ()
    listed = check.items(raw, "penalties", "Penalties", MOST_PENALTIES)
    return tuple(_read_penalty(check, each, sides, kinds) for each in listed)


def _read_penalty(check: Checker, raw: object, sides: int, kinds: Collection[str]) -> Penalty:
    given = check.mapping(raw, "penalties", "A penalty", ("kind", "side", "points", "reason"))
    kind = check.choice(given.get("kind", "points"), "penalties", "A penalty's kind", kinds)
    side = check.whole(given.get("side"), "penalties", "The penalised side", 0, sides - 1)
    if kind != "points":
        if "points" in given or "reason" in given:
            message = f"The house rules say what a {kind} costs: give only its side."
            check.fault("penalties", "penalty_shape", message)
        return Penalty(kind, side)
    points = check.whole(given.get("points"), "penalties", "A penalty's points", 1, 10_000)
    reason = given.get("reason")
    if not (isinstance(reason, str) and reason.strip() and _is_short_line(reason)):
        message = f"A penalty needs a reason: one line of at most {LONGEST_REASON} letters."
        check.fault("penalties", "penalty_reason", message)
        return Penalty(kind, side, points)
    return Penalty(kind, side, points, reason)


def _is_short_line(text: str) -> bool:
    return len(text) <= LONGEST_REASON and not any(
        letter < " " or "\ud800" <= letter <= "\udfff" for letter in text
    )
