"""Find your seat: one list for the whole room, by name."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league import access
from league.models import Competition, League, Match
from league.queries.brackets import yet_to_finish
from league.queries.listings import clock_of
from league.queries.room import calls_of
from league.queries.rounds import current_matches, current_round
from league.queries.standings import entrants_of
from league.queries.versions import Shows
from league.web.public.caching import league_page
from league.web.public.competitions import competition_page

Row = dict[str, Any]


@league_page(Shows.SEATS)
def seats(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    return seats_page(request, access.readable_competition(request, league, pk))


@league_page(Shows.SEATS, until_published=Shows.ALL_SEATS)
def door(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    """What the door's code opens. Every id but a published one waits alike, so no draft shows."""
    if competition := league.competitions.published().filter(pk=pk).first():
        return seats_page(request, competition)
    return render(request, "public/door.html", {"league": league})


def seats_page(request: HttpRequest, competition: Competition) -> HttpResponse:
    now, playing, calls = (
        current_round(competition),
        current_matches(competition),
        calls_of(competition),
    )
    turns = {match.pk: turn for turn, match in enumerate(calls.queue, 1)}
    # Where someone is in several, the last stands: the one that has a table, or else the soonest.
    in_order = sorted(
        [*calls.queue[::-1], *playing],
        key=lambda match: (
            match.is_unfinished and bool(match.room_table),
            -turns.get(match.pk, 0) if match.pk in turns else -len(turns) - 1,
        ),
    )
    rows = {pk: row for match in in_order for pk, row in _seated(match, turns.get(match.pk))}
    if now:
        rows = dict(_without_a_match(competition)) | rows
    return competition_page(
        request,
        competition,
        "seats",
        rows=sorted(rows.values(), key=lambda row: row["name"].casefold()),
        now=now,
        clock=clock_of(playing),
        calls=calls,
    )


def _seated(match: Match, turn: int | None) -> Iterator[tuple[int, Row]]:
    for side in match.sides.all():
        against = [each for other in match.sides.all() if other != side for each in other.entrants]
        for entrant in side.entrants:
            partners = [each for each in side.entrants if each != entrant]
            seat = {"table": match.room_table, "turn": turn, "round": match.slot_title}
            yield (
                entrant.pk,
                {"name": str(entrant), "partners": partners, "against": against, **seat},
            )


def _without_a_match(competition: Competition) -> Iterator[tuple[int, Row]]:
    left = yet_to_finish(competition) if competition.bracket else None
    for pk, each in entrants_of(competition).items():
        if each.is_present:
            why = (
                "Sitting this round out"
                if left is None
                else "Waiting for an opponent"
                if pk in left
                else "No more matches"
            )
            yield pk, {"name": str(each), "why": why}
