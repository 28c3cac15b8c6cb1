"""The busiest page: a competition's table or bracket."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from league import access, snapshots
from league.models import League
from league.queries.versions import Shows
from league.web.public.bracket_drawing import drawings
from league.web.public.caching import league_page
from league.web.public.competitions import competition_page


@league_page(Shows.SNAPSHOT)
def standings(
    request: HttpRequest, league: League, pk: int, template: str = "standings"
) -> HttpResponse:
    competition = access.readable_competition(request, league, pk)
    data = snapshots.latest(competition).data
    return competition_page(request, competition, template, data=data, drawings=drawings(data))


@xframe_options_exempt
def embed(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    return standings(request, slug, pk=pk, template="embed")
