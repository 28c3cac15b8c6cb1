"""The busiest page: a competition's table or bracket."""

from datetime import UTC, datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league import access, snapshots
from league.db import statements
from league.models import Competition
from league.web.public.bracket_drawing import drawings
from league.web.public.caching import cached_page
from league.web.public.competitions import competition_page
from scoring.tournament.formats import FRIENDLY

# While the snapshot is current this is the page's only query, and the ORM would take longer to
# write it than all the rest of the request takes.
VERSION = """
    SELECT l.id, l.visibility, c.is_published, c.revision, c.revised_at, s.revision, s.built_at
    FROM league_competition c
    JOIN league_league l ON l.id = c.league_id
    LEFT JOIN league_snapshot s ON s.competition_id = c.id
    WHERE c.id = %s AND l.slug = %s AND c.format <> %s
"""


@require_safe
def standings(
    request: HttpRequest, slug: str, pk: int, template: str = "standings"
) -> HttpResponse:
    found = statements.run(VERSION, [pk, slug, FRIENDLY.key])
    if not found:
        raise Http404
    league_id, visibility, is_published, revision, revised_at, shown, built_at = found[0]
    access.check_may_read(request, league_id, visibility, is_published)

    def load() -> Competition:
        return Competition.objects.select_related("snapshot", "league", "season").get(pk=pk)

    def draw() -> HttpResponse:
        competition = load()
        data = snapshots.latest(competition).data
        with timezone.override(competition.league.zone):
            return competition_page(
                request, competition, template, data=data, drawings=drawings(data)
            )

    if shown is None or (shown != revision and not snapshots.is_on_its_way(_aware(revised_at))):
        snapshot = snapshots.latest(load())
        shown, built_at = snapshot.revision, snapshot.built_at
    return cached_page(request, draw, version=f"{shown}.{built_at:%M%S%f}", visibility=visibility)


def _aware(moment: datetime) -> datetime:
    """Plain SQL gives SQLite's times with no zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@xframe_options_exempt
def embed(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    return standings(request, slug, pk, "embed")
