from typing import Any

from django import forms
from django.http import HttpResponse

from league.models import Entrant
from league.queries.standings import facts_of
from league.services import entrants, withdrawals
from league.web.console.desk import Desk, at_desk
from league.web.console.forms.competitions import (
    DockForm,
    OrderForm,
    QualifiersForm,
    WithdrawalForm,
)


class PickField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Any) -> str:
        return str(obj.name)


@at_desk
def pick(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)
    everyone = desk.league.teams.all() if competition.of_teams else desk.league.players.all()
    form = forms.Form(**desk.posted)
    form.fields["joining"] = PickField(
        everyone.exclude(entries__competition=competition), label="Who enters"
    )

    def act(form: forms.Form) -> HttpResponse:
        entrants.enter(desk.actor, competition, list(form.cleaned_data["joining"]))
        return desk.done("They are entered.", "competition", pk)

    return desk.form(
        form,
        act,
        title=f"Enter in {competition}",
        button="Enter them",
        back=desk.url("competition", pk),
    )


@at_desk
def qualifiers(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)

    def act(form: QualifiersForm) -> HttpResponse:
        entrants.enter_qualifiers(desk.actor, competition, **form.cleaned_data)
        return desk.done("The qualifiers are entered and seeded.", "competition", pk)

    return desk.form(
        QualifiersForm(competition, **desk.posted),
        act,
        title=f"Qualifiers for {competition}",
        effects=["They are taken from the tables as they stand now. Group-mates are kept apart."],
        button="Enter them",
        back=desk.url("competition", pk),
    )


@at_desk
def seeds(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)

    def act(form: OrderForm) -> HttpResponse:
        entrants.set_seeds(desk.actor, competition, form.order())
        return desk.done("The seeding is saved.", "competition", pk)

    names = [
        (each.pk, each.who.name) for each in competition.entrants.select_related("team", "player")
    ]
    return desk.form(
        OrderForm(names, **desk.posted),
        act,
        title=f"Seeds of {competition}",
        effects=["1 is the top seed. The seeding is used at the next draw."],
        back=desk.url("competition", pk),
    )


@at_desk
def play_off(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)
    facts = facts_of(competition)
    level = [
        row for table in facts.tables() for row in table if row.shared or row.split_by == "play_off"
    ]

    def act(form: OrderForm) -> HttpResponse:
        entrants.set_play_off_order(desk.actor, competition, form.order())
        return desk.done("The play-off's order is saved.", "competition", pk)

    names = [
        (row.entrant, f"{facts.entrants[row.entrant].who.name} (now {row.place})") for row in level
    ]
    return desk.form(
        OrderForm(names, **desk.posted),
        act,
        title="The result of a play-off",
        effects=["The lower number is placed higher." if level else "Nobody is level just now."],
        back=desk.url("competition", pk),
    )


@at_desk
def entrant(desk: Desk, pk: int) -> HttpResponse:
    this = desk.entrant(pk)

    def act(form: DockForm) -> HttpResponse:
        entrants.adjust_points(
            desk.actor, this, -form.cleaned_data["points"], form.cleaned_data["reason"]
        )
        return desk.done("The table is adjusted.", "entrant", pk)

    return desk.form(
        DockForm(**desk.posted),
        act,
        "console/entrant.html",
        entrant=this,
        competition=this.competition,
        matches=this.competition.matches.standing().filter(members__entrant=this).for_listing(),
        policies=withdrawals.policies_for(this.competition),
    )


@at_desk
def withdraw(desk: Desk, pk: int) -> HttpResponse:
    this = desk.entrant(pk)
    choice = WithdrawalForm(desk.request.GET)
    policy = Entrant.Withdrawal(choice.cleaned_data["policy"] if choice.is_valid() else "walkovers")
    effect = withdrawals.effect_of(this, policy)

    def act() -> HttpResponse:
        withdrawals.withdraw(desk.actor, this, policy)
        return desk.done(f"{this.who.name} has withdrawn.", "competition", this.competition_id)

    return desk.confirm(
        act,
        title=f"Withdraw {this.who.name}",
        effects=[f"{policy.label}."],
        affected={"These become void": effect.voided, "These are given up": effect.given_up},
        button="Withdraw them",
        back=desk.url("entrant", pk),
    )


@at_desk
def reinstate(desk: Desk, pk: int) -> HttpResponse:
    this = desk.entrant(pk)

    def act(form: forms.Form) -> HttpResponse:
        withdrawals.reinstate(desk.actor, this)
        return desk.done(f"{this.who.name} is back in {this.competition}.", "entrant", pk)

    return desk.form(
        forms.Form(**desk.posted),
        act,
        title=f"Take back the withdrawal of {this.who.name}",
        effects=[
            "Their results count again, and the matches that they gave up are to be played. "
            "A match that you have ruled on since stays as you ruled."
        ],
        affected={"These go back to how they stood": withdrawals.lost_by_leaving(this)},
        button="Bring them back",
        back=desk.url("entrant", pk),
    )


@at_desk
def remove(desk: Desk, pk: int) -> HttpResponse:
    this = desk.entrant(pk)

    def act() -> HttpResponse:
        entrants.remove(desk.actor, this)
        return desk.done(
            f"{this.who.name} is no longer entered.", "competition", this.competition_id
        )

    effects = [f"They leave {this.competition}, and stay in the league."]
    return desk.confirm(
        act,
        title=f"Take out {this.who.name}",
        effects=effects,
        button="Take them out",
        back=desk.url("entrant", pk),
    )
