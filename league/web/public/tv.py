"""The pub's TV: everything cut into slides that each fill one screen."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from league import access, snapshots
from league.models import League, Match
from league.queries.listings import clock_of, listings
from league.queries.profiles import public_seasons
from league.queries.publishing import current_notices
from league.queries.room import calls_of
from league.queries.rounds import current_matches
from league.queries.versions import Shows
from league.snapshots.series import standings_of
from league.web.public.bracket_drawing import screenfuls
from league.web.public.caching import league_page
from league.web.public.leagues import Shown, shown_competitions, shown_series

T = TypeVar("T")
ROWS_TO_A_SLIDE = 10
LINES_TO_A_COLUMN = 15


def _pages(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _match_slides(title: str, matches: Sequence[Match]) -> Iterator[dict[str, Any]]:
    for competition, own in groupby(matches, lambda match: match.competition):
        listed = list(own)
        lines = 1 + max(len(match.names) for match in listed)
        for page in _pages(listed, 2 * max(1, LINES_TO_A_COLUMN // lines)):
            yield {"title": f"{competition}: {title}", "matches": page}


def _competition_slides(shown: Shown) -> Iterator[dict[str, Any]]:
    competition, data = shown.competition, shown.data
    for table in data.get("tables", []):
        for rows in _pages(table["rows"], ROWS_TO_A_SLIDE):
            title = f"{competition} {table['name']}"
            yield {"title": title, "competition": competition, "data": data, "rows": rows}
    for drawing in screenfuls(data):
        yield {"title": f"{competition} {drawing.title}", "drawing": drawing}


def _tv(request: HttpRequest, league: League, pk: int | None = None) -> HttpResponse:
    if pk is None:
        season = public_seasons(league)[0]
        shown, listed = shown_competitions(season), listings(season)
        tonight, address = listed.tonight, league.get_absolute_url()
        every_series = shown_series(season)
        rooms = list(dict.fromkeys(each.competition for each in tonight))
    else:
        competition = access.readable_competition(request, league, pk)
        shown = [Shown(competition, snapshots.latest(competition).data)]
        listed, rooms = listings(competition.season, competition), [competition]
        every_series = [standings_of(competition.series)] if competition.series else []
        tonight, address = (
            current_matches(competition),
            reverse("public:door", args=[league.slug, pk]),
        )
    slides = [
        *({"title": each.title, "notice": each} for each in current_notices(league)),
        *_match_slides("at the tables", [each for each in tonight if each.room_table]),
        *(slide for each in shown for slide in _competition_slides(each)),
        *(
            {"title": each.series, "series_rows": each.rows[:ROWS_TO_A_SLIDE]}
            for each in every_series
        ),
        *_match_slides("latest results", sorted(listed.latest, key=lambda m: m.competition_id)),
    ]
    context = {"league": league, "slides": slides, "address": address, "clock": clock_of(tonight)}
    calls = next((calls_of(each) for each in rooms if each.room_tables), None)
    return render(request, "public/tv.html", {**context, "calls": calls})


of_league = league_page(Shows.ALL_PLAY)(_tv)
of_competition = league_page(Shows.PLAY)(_tv)
