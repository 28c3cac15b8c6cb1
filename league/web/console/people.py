from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from league.models import Player, Registration, Team, Venue
from league.services import leagues, links, people
from league.web.console.desk import Desk, at_desk
from league.web.console.forms.people import (
    MergeForm,
    PlayerForm,
    SignForm,
    TeamForm,
    TransferForm,
    VenueForm,
)


@require_safe
@at_desk
def everyone(desk: Desk) -> HttpResponse:
    this_season = desk.newest_season.registrations.select_related("team")
    return desk.render(
        "console/people.html",
        season=desk.newest_season,
        teams=desk.league.teams.select_related("venue"),
        players=desk.league.players.prefetch_related(Prefetch("registrations", this_season)),
        venues=desk.league.venues.all(),
    )


@at_desk
def venue(desk: Desk, pk: int | None = None) -> HttpResponse:
    edited = get_object_or_404(desk.league.venues, pk=pk) if pk else Venue(league=desk.league)

    def act(form: VenueForm) -> HttpResponse:
        return desk.done(f"{leagues.save_venue(desk.actor, form.instance)} is saved.", "people")

    form = VenueForm(instance=edited, **desk.posted)
    return desk.form(form, act, title=edited.name or "A new venue", back=desk.url("people"))


@at_desk
def team(desk: Desk, pk: int | None = None) -> HttpResponse:
    edited = get_object_or_404(desk.league.teams, pk=pk) if pk else Team(league=desk.league)
    season = desk.newest_season

    def act(form: TeamForm) -> HttpResponse:
        saved = people.save_team(desk.actor, form.instance)
        return desk.done(f"{saved} is saved.", "team", saved.pk)

    return desk.form(
        TeamForm(instance=edited, **desk.posted),
        act,
        "console/team.html",
        title=edited.name or "A new team",
        team=edited,
        season=season,
        link=pk and links.for_season(season, edited),
        squad=season.registrations.filter(team=pk or 0).select_related("player"),
        sign_form=SignForm(),
    )


@at_desk
def sign(desk: Desk, pk: int) -> HttpResponse:
    signing = get_object_or_404(desk.league.teams, pk=pk)

    def act(form: SignForm) -> HttpResponse:
        player = people.sign(desk.actor, desk.newest_season, signing, form.cleaned_data["player"])
        return desk.done(f"{player.name} plays for {signing}.", "team", pk)

    return desk.form(
        SignForm(**desk.posted), act, title=f"Sign for {signing}", back=desk.url("team", pk)
    )


@at_desk
def transfer(desk: Desk, pk: int) -> HttpResponse:
    registration = get_object_or_404(Registration, pk=pk, season__league=desk.league)
    name, old = registration.player.name, registration.team

    def act(form: TransferForm) -> HttpResponse:
        people.transfer(desk.actor, registration, form.cleaned_data["to"])
        return desk.done(f"{name} has left {old}.", "team", old.pk)

    return desk.form(
        TransferForm(desk.league.teams.exclude(pk=old.pk), **desk.posted),
        act,
        title=f"Transfer {name}",
        effects=[f"Their results so far stay with {old}."],
        button="Transfer",
        back=desk.url("team", old.pk),
    )


@at_desk
def player(desk: Desk, pk: int | None = None) -> HttpResponse:
    edited = get_object_or_404(desk.league.players, pk=pk) if pk else Player(league=desk.league)
    season = desk.newest_season
    enters_alone = pk and edited.entries.filter(competition__season=season).exists()

    def act(form: PlayerForm) -> HttpResponse:
        return desk.done(
            f"{people.save_player(desk.actor, form.instance).name} is saved.", "people"
        )

    return desk.form(
        PlayerForm(instance=edited, **desk.posted),
        act,
        "console/player.html",
        title=edited.name or "A new player",
        player=edited,
        link=enters_alone and links.for_season(season, edited),
    )


@at_desk
def merge(desk: Desk, pk: int) -> HttpResponse:
    """The choice comes by GET, so that its effect can be shown before the POST."""
    keep = get_object_or_404(desk.league.players, pk=pk)
    choice = MergeForm(desk.league.players.exclude(pk=pk), data=desk.request.GET or None)
    context = {"title": f"Merge into {keep.name}", "back": desk.url("player", pk)}
    if not choice.is_valid():
        return desk.render(
            "console/form.html", form=choice, method="get", button="See the effect", **context
        )
    double = choice.cleaned_data["double"]

    def act() -> HttpResponse:
        people.merge(desk.actor, keep, double)
        return desk.done(f"{keep.name} now has one entry.", "people")

    teams = ", ".join(double.registrations.values_list("team__name", flat=True).distinct())
    effects = [
        f"The entry {double.name} is removed. This can't be undone.",
        f"Its matches ({double.seats.count()}) and teams ({teams or 'none'}) go to {keep.name}.",
    ]
    return desk.confirm(act, effects=effects, button="Merge them", **context)
