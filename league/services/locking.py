"""Every write inside a competition holds that competition's row.

One lock, always taken first, can't deadlock, and lets a result flow through a bracket or a
carried pool in the transaction that made it. SQLite has one writer at a time in any case.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from league.db.sqlite_write_queue import queued_to_write
from league.models import Competition, Match
from league.queries import prepared
from league.runtime import task_runner


def _lock(competition_id: int) -> None:
    Competition.objects.filter(pk=competition_id).update(live_version=F("live_version") + 1)


@contextmanager
def locked(competition: Competition) -> Iterator[Competition]:
    """Lock a competition, and give it as it now is."""
    with queued_to_write(), transaction.atomic():
        _lock(competition.pk)
        yield Competition.objects.select_related("league").get(pk=competition.pk)


@contextmanager
def locked_match(match: Match) -> Iterator[Match]:
    """Lock a match's competition, and give the match as it now is."""
    with queued_to_write(), transaction.atomic():
        _lock(match.competition_id)
        yield prepared.match_with_sides(match.pk)


def revise(competition: Competition) -> None:
    """Say that a competition's results or names have changed."""
    Competition.objects.filter(pk=competition.pk).update(
        revision=F("revision") + 1, live_version=F("live_version") + 1, revised_at=timezone.now()
    )
    if not competition.is_friendly:
        task_runner.ask("build_snapshot", competition.pk)


def revise_all(competitions: QuerySet[Competition]) -> list[Competition]:
    """Lock and revise several, always in the same order."""
    ids = competitions.values("pk")
    locked = list(
        Competition.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True)
    )
    for competition in locked:
        revise(competition)
    return locked
