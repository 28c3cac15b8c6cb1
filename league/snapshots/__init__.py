"""Tables and brackets, built once for each revision of a competition.

A snapshot that is behind its competition is the pending job: no other record of it is kept.
"""

from typing import Any

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone

from league import dispatch
from league.models import Competition, Snapshot
from league.snapshots.bracket import bracket_json
from league.snapshots.tables import tables_json

# Raise this when the shape of the data changes: older snapshots are then built again on sight.
SHAPE = 1


def build(competition: Competition) -> dict[str, Any]:
    built = bracket_json(competition) if competition.has_bracket else tables_json(competition)
    return {"shape": SHAPE, **built}


def refresh(competition_id: int) -> Snapshot | None:
    """Build and store a snapshot, unless a newer one has got there first."""
    # The revision is read before the facts, so a snapshot is never older than it says.
    competition = Competition.objects.filter(pk=competition_id).first()
    if competition is None:
        return None
    built = Snapshot(
        competition=competition, revision=competition.revision, data=build(competition)
    )
    older = Snapshot.objects.filter(competition=competition, revision__lte=built.revision)
    if not older.update(revision=built.revision, data=built.data):
        Snapshot.objects.bulk_create([built], ignore_conflicts=True)
    return built


def stale_competitions() -> list[int]:
    stale = Q(snapshot__isnull=True) | Q(snapshot__revision__lt=F("revision"))
    return list(Competition.objects.listed().filter(stale).values_list("pk", flat=True))


def latest(competition: Competition) -> Snapshot:
    """The snapshot to show. A reader who finds it stale asks again, and in the end builds it."""
    stored: Snapshot | None = getattr(competition, "snapshot", None)
    if stored and stored.data.get("shape") == SHAPE:
        if stored.revision >= competition.revision:
            return stored
        if timezone.now() - competition.revised_at < settings.SNAPSHOT_PATIENCE:
            dispatch.ask("build_snapshot", competition.pk)
            return stored
    built = refresh(competition.pk)
    if built is None:
        raise Competition.DoesNotExist
    return built
