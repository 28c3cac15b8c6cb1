"""Pages for paper, in large type, that fit both A4 and Letter."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from league.models import Match, Round
from league.queries.lineups import names_by_table
from league.services import links
from league.snapshots.tables import tables_json
from league.web.console.desk import Desk, at_desk

BLANK_HANDS = 14


@require_safe
@at_desk
def fixtures(desk: Desk, pk: int) -> HttpResponse:
    season = desk.season(pk)
    matches = Match.objects.standing().filter(
        competition__season=season, competition__division__isnull=False
    )
    in_order = matches.order_by("competition", "round__number", "number").with_sides()
    return desk.render("print/fixtures.html", season=season, matches=in_order)


@require_safe
@at_desk
def results(desk: Desk, pk: int) -> HttpResponse:
    """The week's sheet: this round's results with the table; for a division, its fellows' too."""
    this = desk.round(pk)
    rounds = [this]
    if this.competition.division:
        rounds = list(
            Round.objects.filter(
                competition__season=this.competition.season,
                competition__division__isnull=False,
                number=this.number,
            ).order_by("competition")
        )
    sheets = [
        {
            "round": each,
            "matches": each.matches.standing().for_listing(),
            "data": {}
            if each.competition.has_bracket
            else tables_json(each.competition, each.number),
        }
        for each in rounds
    ]
    return desk.render("print/results.html", round=this, sheets=sheets)


def _cards(desk: Desk, matches: Iterable[Match]) -> HttpResponse:
    link_of = links.for_matches(desk.league, matches)
    cards: list[dict[str, Any]] = [
        {
            "match": match,
            "link": link_of[match.pk],
            "tables": names_by_table(match).items(),
            "games": range(1, match.card.games + 1),
            "hands": range(1, BLANK_HANDS + 1) if match.card.tables * match.card.games == 1 else (),
            "columns": match.competition.card_game.paper_columns,
        }
        for match in matches
    ]
    return desk.render("print/cards.html", cards=cards)


@require_safe
@at_desk
def round_cards(desk: Desk, pk: int) -> HttpResponse:
    return _cards(desk, desk.round(pk).matches.standing().with_sides())


@require_safe
@at_desk
def match_card(desk: Desk, pk: int) -> HttpResponse:
    return _cards(desk, [desk.match(pk)])


@require_safe
@at_desk
def codes(desk: Desk, pk: int) -> HttpResponse:
    """A code for each table in the room, good for the whole night, and one for the door."""
    competition = desk.competition(pk)
    to_a_table = competition.seats * competition.plan.entrants_per_side
    needed = -(-competition.entrants.count() // to_a_table)
    in_use = competition.matches.aggregate(most=Max("number"))["most"] or 0
    tables = links.for_tables(competition, max(needed, in_use) + 1)  # One spare, for latecomers.
    return desk.render("print/codes.html", competition=competition, tables=sorted(tables.items()))


@require_safe
@at_desk
def season_links(desk: Desk, pk: int) -> HttpResponse:
    season = desk.season(pk)
    return desk.render("print/links.html", season=season, links=links.for_everyone(season))
