"""Every write inside a competition holds that competition's row, and raises its counters.

One lock, always taken first, can't deadlock, and lets a result flow through a bracket or a
carried pool in the transaction that made it. SQLite has one writer at a time in any case.

Pages are kept by these counters (`queries/versions.py`). Taking a lock raises those of the thing
that is locked, so only a write that reaches further has to say so.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from league.db import statements
from league.db.sqlite_write_queue import queued_to_write
from league.models import Competition, League, Match
from league.models.competitions import CompetitionQuerySet
from league.queries import prepared
from league.runtime import task_runner


def _raise(table: str, counter: str, pk: int) -> None:
    """In plain SQL, since every hand does it twice."""
    statements.run(f"UPDATE league_{table} SET {counter} = {counter} + 1 WHERE id = %s", [pk])


@contextmanager
def one_write() -> Iterator[None]:
    """A transaction that waits its turn."""
    with queued_to_write(), transaction.atomic():
        yield


@contextmanager
def locked(competition: Competition) -> Iterator[Competition]:
    """Lock a competition, to change anything in it, and give it as it now is."""
    with one_write():
        _raise("competition", "setup_version", competition.pk)
        yield Competition.objects.select_related("league").get(pk=competition.pk)


@contextmanager
def locked_match(match: Match) -> Iterator[Match]:
    """Lock a match's competition, to change the match, and give it as it now is."""
    with one_write():
        _raise("competition", "live_version", match.competition_id)
        revise_match(match)
        yield prepared.match_with_sides(match.pk)


def revise_match(match: Match) -> None:
    """Say that a match's card or page has changed."""
    _raise("match", "version", match.pk)


def revise_seats(competition_id: int) -> None:
    """Say that a write to one match has changed who is sitting where, or the room's clock."""
    _raise("competition", "seats_version", competition_id)


def revise(competition: Competition) -> None:
    """Say that a competition's results may have changed."""
    statements.run(
        "UPDATE league_competition"
        " SET revision = revision + 1, results_revision = results_revision + 1,"
        " live_version = live_version + 1, revised_at = %s WHERE id = %s",
        [connection.ops.adapt_datetimefield_value(timezone.now()), competition.pk],
    )
    if not competition.is_friendly:
        task_runner.ask("build_snapshot", competition.pk, competition.league_id)


def lock_all(competitions: QuerySet[Competition]) -> CompetitionQuerySet:
    """Always in the same order. It raises no counter."""
    rows = Competition.objects.filter(pk__in=competitions.values("pk")).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))
    return rows


def revise_names(competitions: QuerySet[Competition], *more: str) -> CompetitionQuerySet:
    """Lock several, and say that a name in them has changed. `more` are other counters to raise."""
    locked = lock_all(competitions)
    counters = ("setup_version", "revision", "live_version", *more)
    if locked.update(revised_at=timezone.now(), **{each: F(each) + 1 for each in counters}):
        task_runner.ask("sweep_snapshots")
    return locked


def revise_all(competitions: QuerySet[Competition]) -> list[Competition]:
    """Lock several, and say that anything in them may have changed."""
    revised = list(revise_names(competitions, "results_revision"))
    for league_id in {each.league_id for each in revised}:
        task_runner.ask("build_summaries", league_id)
    return revised


def lock_to_delete(competitions: QuerySet[Competition]) -> None:
    """The usual lock lets a task store a snapshot, which the delete would then trip over."""
    list(competitions.order_by("pk").select_for_update(of=["self"]))


def lock_league(league_id: int) -> None:
    """Take turns in a league, raising no counter. This comes before any competition's lock."""
    League._base_manager.select_for_update(no_key=True).get(pk=league_id)


def revise_league(league_id: int) -> None:
    """Say that a league's settings, seasons, people or venues are changing.

    This locks the league, so it comes before any competition's lock, or two writes could deadlock.
    """
    _raise("league", "version", league_id)
