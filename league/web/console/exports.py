"""A season as spreadsheets. Names are the public ones, since these get passed around."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from league import snapshots
from league.models import Match, Season
from league.spreadsheets.export import Cell, to_csv, to_xlsx
from league.web.console.context import Console, console_view

Rows = Iterator[Sequence[Cell]]
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FIGURES = (
    "played",
    "won",
    "drawn",
    "lost",
    "games_for",
    "games_against",
    "score_for",
    "score_against",
)


def _tables(season: Season) -> Rows:
    yield [
        "Competition",
        "Group",
        "Place",
        "Name",
        *(n.replace("_", " ").capitalize() for n in FIGURES),
        "Points",
        "Note",
    ]
    for competition in season.competitions.listed():
        data = snapshots.build(competition)
        for table in data.get("tables", []):
            for row in table["rows"]:
                figures = [row[name] for name in FIGURES]
                yield [
                    competition.name,
                    table["name"],
                    row["place"],
                    row["name"],
                    *figures,
                    Fraction(row["points"]),
                    _note(row),
                ]
        for row in data.get("places", []):
            yield [competition.name, "", row["place"], row["name"], *[None] * (len(FIGURES) + 2)]


def _note(row: dict[str, Any]) -> str:
    """Whatever the figures beside it don't explain."""
    notes = [f"Includes {each['points']} for: {each['reason']}" for each in row["adjustments"]]
    return "; ".join(filter(None, [row["withdrawn"] and "Withdrawn", *notes, row["why"]]))


def _matches(season: Season) -> list[Match]:
    matches = Match.objects.standing().filter(competition__in=season.competitions.listed())
    return list(matches.order_by("competition", "round__number", "number").with_sides())


def _when(match: Match) -> list[Cell]:
    local = match.starts_at and timezone.localtime(match.starts_at)
    return [
        match.competition.name,
        match.round.name,
        local.date() if local else match.round.date,
        local and local.time(),
        match.number,
    ]


WHEN = ("Competition", "Round", "Date", "Time", "Table")


def _fixtures(season: Season) -> Rows:
    yield [*WHEN, "Home", "Away", "Venue", "Status"]
    for match in _matches(season):
        home, *others = match.names
        yield [
            *_when(match),
            home,
            ", ".join(others),
            match.venue.name if match.venue else None,
            _status(match),
        ]


def _status(match: Match) -> str:
    if match.is_walkover:
        return match.get_outcome_display()
    is_draft = match.is_unbegun and not match.competition.is_published
    return "Draft" if is_draft else match.get_status_display()


def _results(season: Season) -> Rows:
    """A row for each side, since a table may have up to ten."""
    yield [*WHEN, "Name", "Against", "Place", "Games", "Score", "Outcome", "Status"]
    for match in filter(lambda each: each.counts, _matches(season)):
        for side in match.sides.all():
            against = ", ".join(str(other) for other in match.sides.all() if other != side)
            outcome = [match.get_outcome_display(), match.get_status_display()]
            yield [
                *_when(match),
                str(side),
                against,
                side.place,
                side.games_won,
                side.score,
                *outcome,
            ]


WORKSHEETS: dict[str, Callable[[Season], Rows]] = {
    "tables": _tables,
    "fixtures": _fixtures,
    "results": _results,
}


def _download(content: bytes, content_type: str, season: Season, ending: str) -> HttpResponse:
    name = f"{slugify(f'{season.league} {season}') or 'season'}{ending}"
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


@require_safe
@console_view
def workbook(console: Console, pk: int) -> HttpResponse:
    season = console.season(pk)
    sheets = {name.capitalize(): rows(season) for name, rows in WORKSHEETS.items()}
    return _download(to_xlsx(sheets), XLSX, season, ".xlsx")


@require_safe
@console_view
def csv(console: Console, pk: int, sheet: str) -> HttpResponse:
    season = console.season(pk)
    if sheet not in WORKSHEETS:
        raise Http404
    return _download(
        to_csv(WORKSHEETS[sheet](season)), "text/csv; charset=utf-8", season, f"-{sheet}.csv"
    )
