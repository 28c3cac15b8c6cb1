"""A game's result given without its hands: final totals, or only who won."""

from dataclasses import dataclass
from typing import Any

from scoring.checker import Checker
from scoring.games import AnyGame
from scoring.games.base import Setup, leaders

LARGEST_TOTAL = 2_000_000


@dataclass(frozen=True, slots=True)
class Report:
    winners: tuple[int, ...]
    totals: tuple[int, ...] | None


def read_report(sides: int, raw: object) -> Report:
    """Read a result's shape. Where the winners are left out, the highest total wins."""
    check = Checker()
    given = check.mapping(raw, "", "A result", ("totals", "winners"))
    totals = None
    if given.get("totals") is not None:
        totals = tuple(
            check.whole(each, "totals", "A total", -LARGEST_TOTAL, LARGEST_TOTAL)
            for each in check.items(given["totals"], "totals", "The totals", sides)
        )
        if not check.problems and len(totals) != sides:
            check.fault("totals", "totals_shape", "Give every side's total, or none.")
    named = [] if given.get("winners") is None else given["winners"]
    winners = {
        check.side(each, "winners", "A winner", sides)
        for each in check.items(named, "winners", "The winners", sides)
    }
    if named == [] and totals is None:
        check.fault("winners", "missing", "Say who won, or give the final totals.")
    check.finish()
    return Report(tuple(sorted(winners)) or leaders(totals or ()), totals)


def check_report(game: AnyGame, setup: Setup[Any], report: Report) -> None:
    """Refuse a result that no game under these rules could have had."""
    check = Checker()
    game.check_winners(check, setup, report.winners)
    check.finish()
    if report.totals is not None:
        game.check_totals(check, setup, report.totals, report.winners)
        check.finish()
