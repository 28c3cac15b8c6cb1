"""A list is previewed first, and then brought in whole."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect

from league.models import Competition
from league.services.people import rosters
from league.spreadsheets.roster import PlayerRow, Roster, TeamRow, VenueRow, read_roster
from league.web.console.context import Console, console_view
from league.web.console.forms.people import ImportForm, ListForm


class PreviewedForm(forms.Form):
    """Carries what was read from the preview to the import, as a file field can't."""

    previewed = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def carrying(cls, roster: Roster, game: str) -> "PreviewedForm":
        return cls(
            initial={
                "previewed": signing.dumps([asdict(roster), game], salt=__name__, compress=True)
            }
        )

    def clean(self) -> dict[str, Any]:
        try:
            read, game = signing.loads(self.cleaned_data.get("previewed", ""), salt=__name__)
        except signing.BadSignature:
            raise forms.ValidationError("That preview has been damaged. Start again.") from None
        roster = Roster(
            tuple(TeamRow(**row) for row in read["teams"]),
            tuple(PlayerRow(**row) for row in read["players"]),
            tuple(VenueRow(**row) for row in read["venues"]),
            (),
        )
        return {"roster": roster, "game": game}


def _import_page(
    console: Console, form: ListForm, into: Competition | None, title: str, back: str
) -> HttpResponse:
    season = into.season if into else console.newest_season

    def preview(form: ListForm) -> HttpResponse:
        of: Any = (
            form.cleaned_data["of"] if into is None else "teams" if into.of_teams else "players"
        )
        roster, game = read_roster(form.source(), of=of), form.cleaned_data.get("game", "")
        outcome = rosters.import_roster(
            console.actor, season, roster, into=into, game=game, dry_run=True
        )
        return console.render(
            "console/import_preview.html",
            outcome=outcome,
            form=PreviewedForm.carrying(roster, game),
            back=back,
        )

    def import_roster(form: PreviewedForm) -> HttpResponse:
        rosters.import_roster(console.actor, season, into=into, **form.cleaned_data)
        messages.success(console.request, "The list is in.")
        return redirect(back)

    if "previewed" in console.request.POST:
        return console.form(
            PreviewedForm(**console.posted),
            import_roster,
            title=title,
            button="Try again",
            back=back,
        )
    return console.form(form, preview, title=title, button="Preview", back=back)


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
