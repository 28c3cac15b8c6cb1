"""A list is previewed first, and then brought in whole."""

from django.http import HttpResponse

from league.models import Competition
from league.services.people import rosters
from league.spreadsheets.roster import read_roster
from league.web.console.context import Console, console_view
from league.web.console.forms.imports import ImportForm, ListForm


def _import_page(
    console: Console, form: ListForm, into: Competition | None, title: str, back: str
) -> HttpResponse:
    season = into.season if into else console.newest_season
    is_preview = "confirm" not in console.request.POST

    def read(form: ListForm) -> HttpResponse | None:
        given = form.cleaned_data
        of = given.get("of", "teams" if into and into.of_teams else "players")
        roster = read_roster(form.source(), of=of, encoding=given["encoding"])
        outcome = rosters.import_roster(
            console.actor, season, roster, into=into, game=given.get("game", ""), dry_run=is_preview
        )
        if is_preview:
            template = "console/import_preview.html"
            return console.render(template, outcome=outcome, form=form, back=back)
        return None

    return console.form(
        form, read, "console/import.html", title=title, done="The list is in.", back=back
    )


@console_view
def into_league(console: Console) -> HttpResponse:
    title = "Import teams, players and venues"
    return _import_page(console, ImportForm(**console.posted), None, title, console.url("league"))


@console_view
def into_competition(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)
    title = f"Enter a list in {competition}"
    return _import_page(
        console, ListForm(**console.posted), competition, title, console.url("competition", pk)
    )
