from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.models import League
from league.queries.versions import Shows
from league.snapshots.series import standings_of
from league.web.public.caching import league_page
from league.web.public.seats import seats_page


@league_page(Shows.ALL_PLAY)
def standings(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    series = get_object_or_404(league.series.filter(nights__is_published=True).distinct(), pk=pk)
    return render(
        request, "public/series.html", {"league": league, "standings": standings_of(series)}
    )


@league_page(Shows.ALL_SEATS)
def door(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    """One code for every night."""
    tonight = league.competitions.filter(series=pk).order_by("pk").last()
    if tonight and tonight.is_published:
        return seats_page(request, tonight)
    return render(request, "public/door.html", {"league": league})
