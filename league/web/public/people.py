from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.models import League, Match, Player, Team
from league.queries import profiles
from league.queries.listings import in_order_of_play
from league.queries.versions import Shows
from league.web.public.caching import league_page
from league.web.public.leagues import pick_season


def _profile(request: HttpRequest, league: League, who: Team | Player) -> HttpResponse:
    seasons = profiles.seasons_of(who)
    season = pick_season(seasons, request.GET.get("season"))
    profile = profiles.profile(who, season)
    registrations = who.registrations.filter(season=season, team__in=profiles.public_teams(league))
    context = {
        "league": league,
        "who": who,
        "team": who if isinstance(who, Team) else None,
        "season": season,
        "seasons": seasons,
        "profile": profile,
        "registrations": registrations.select_related("team", "player"),
        "has_dates": any(each.starts_at for each in profile.matches),
        "to_play": [each for each in profile.matches if each.is_unfinished],
        "played": [each for each in reversed(profile.matches) if not each.is_unfinished],
    }
    return render(request, "public/profile.html", context)


@league_page(Shows.TEAM, reads=["season"])
def team(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    return _profile(request, league, get_object_or_404(profiles.public_teams(league), pk=pk))


@league_page(Shows.PLAYER, reads=["season"])
def player(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    return _profile(request, league, get_object_or_404(profiles.public_players(league), pk=pk))


@league_page(Shows.VENUE)
def venue(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    venue = get_object_or_404(league.venues, pk=pk)
    matches = Match.objects.published().filter(
        venue=venue, competition__season=profiles.public_seasons(league)[0]
    )
    context = {
        "league": league,
        "venue": venue,
        "matches": in_order_of_play(matches).for_listing(),
        "has_dates": matches.dated().exists(),
    }
    return render(request, "public/venue.html", context)
