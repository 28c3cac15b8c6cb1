"""A list is previewed first, and then brought in whole."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect

from league.models import Competition
from league.services import rosters
from league.spreadsheets.roster import PlayerRow, Roster, TeamRow, VenueRow, read_roster
from league.web.console.desk import Desk, at_desk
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
    desk: Desk, form: ListForm, into: Competition | None, title: str, back: str
) -> HttpResponse:
    season = into.season if into else desk.newest_season

    def preview(form: ListForm) -> HttpResponse:
        of: Any = (
            form.cleaned_data["of"] if into is None else "teams" if into.of_teams else "players"
        )
        roster, game = read_roster(form.source(), of=of), form.cleaned_data.get("game", "")
        outcome = rosters.bring_in(desk.actor, season, roster, into=into, game=game, dry_run=True)
        return desk.render(
            "console/import_preview.html",
            outcome=outcome,
            form=PreviewedForm.carrying(roster, game),
            back=back,
        )

    def bring_in(form: PreviewedForm) -> HttpResponse:
        rosters.bring_in(desk.actor, season, into=into, **form.cleaned_data)
        messages.success(desk.request, "The list is in.")
        return redirect(back)

    if "previewed" in desk.request.POST:
        return desk.form(
            PreviewedForm(**desk.posted), bring_in, title=title, button="Try again", back=back
        )
    return desk.form(form, preview, title=title, button="Preview", back=back)


@at_desk
def into_league(desk: Desk) -> HttpResponse:
    title = "Import teams, players and venues"
    return _import_page(desk, ImportForm(**desk.posted), None, title, desk.url("league"))


@at_desk
def into_competition(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)
    title = f"Enter a list in {competition}"
    return _import_page(
        desk, ListForm(**desk.posted), competition, title, desk.url("competition", pk)
    )
