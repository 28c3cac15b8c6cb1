from typing import Any

from django import forms
from django.http import HttpResponse

from league.models import Entrant
from league.queries.standings import facts_of
from league.services.people import entrants, withdrawals
from league.web.console.context import Console, console_view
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


@console_view
def pick(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)
    everyone = console.league.teams.all() if competition.of_teams else console.league.players.all()
    form = forms.Form(**console.posted)
    form.fields["joining"] = PickField(
        everyone.exclude(entries__competition=competition), label="Who enters"
    )

    def act(form: forms.Form) -> HttpResponse:
        entrants.enter(console.actor, competition, list(form.cleaned_data["joining"]))
        return console.done("They are entered.", "competition", pk)

    return console.form(
        form,
        act,
        title=f"Enter in {competition}",
        button="Enter them",
        back=console.url("competition", pk),
    )


@console_view
def qualifiers(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)

    def act(form: QualifiersForm) -> HttpResponse:
        entrants.enter_qualifiers(console.actor, competition, **form.cleaned_data)
        return console.done("The qualifiers are entered and seeded.", "competition", pk)

    return console.form(
        QualifiersForm(competition, **console.posted),
        act,
        title=f"Qualifiers for {competition}",
        effects=["They are taken from the tables as they stand now. Group-mates are kept apart."],
        button="Enter them",
        back=console.url("competition", pk),
    )


@console_view
def seeds(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)

    def act(form: OrderForm) -> HttpResponse:
        entrants.set_seeds(console.actor, competition, form.order())
        return console.done("The seeding is saved.", "competition", pk)

    names = [
        (each.pk, each.who.name) for each in competition.entrants.select_related("team", "player")
    ]
    return console.form(
        OrderForm(names, **console.posted),
        act,
        title=f"Seeds of {competition}",
        effects=["1 is the top seed. The seeding is used at the next draw."],
        back=console.url("competition", pk),
    )


@console_view
def play_off(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)
    facts = facts_of(competition)
    level = [
        row for table in facts.tables() for row in table if row.shared or row.split_by == "play_off"
    ]

    def act(form: OrderForm) -> HttpResponse:
        entrants.set_play_off_order(console.actor, competition, form.order())
        return console.done("The play-off's order is saved.", "competition", pk)

    names = [
        (row.entrant, f"{facts.entrants[row.entrant].who.name} (now {row.place})") for row in level
    ]
    return console.form(
        OrderForm(names, **console.posted),
        act,
        title="The result of a play-off",
        effects=["The lower number is placed higher." if level else "Nobody is level just now."],
        back=console.url("competition", pk),
    )


@console_view
def entrant(console: Console, pk: int) -> HttpResponse:
    this = console.entrant(pk)

    def act(form: DockForm) -> HttpResponse:
        entrants.adjust_points(
            console.actor, this, -form.cleaned_data["points"], form.cleaned_data["reason"]
        )
        return console.done("The table is adjusted.", "entrant", pk)

    return console.form(
        DockForm(**console.posted),
        act,
        "console/entrant.html",
        entrant=this,
        competition=this.competition,
        matches=this.competition.matches.standing().filter(members__entrant=this).for_listing(),
        policies=withdrawals.policies_for(this.competition),
    )


@console_view
def withdraw(console: Console, pk: int) -> HttpResponse:
    this = console.entrant(pk)
    choice = WithdrawalForm(console.request.GET)
    policy = Entrant.Withdrawal(choice.cleaned_data["policy"] if choice.is_valid() else "walkovers")
    effect = withdrawals.effect_of(this, policy)

    def act() -> HttpResponse:
        withdrawals.withdraw(console.actor, this, policy)
        return console.done(f"{this.who.name} has withdrawn.", "competition", this.competition_id)

    return console.confirm(
        act,
        title=f"Withdraw {this.who.name}",
        effects=[f"{policy.label}."],
        affected={"These become void": effect.voided, "These are given up": effect.given_up},
        button="Withdraw them",
        back=console.url("entrant", pk),
    )


@console_view
def reinstate(console: Console, pk: int) -> HttpResponse:
    this = console.entrant(pk)

    def act(form: forms.Form) -> HttpResponse:
        withdrawals.reinstate(console.actor, this)
        return console.done(f"{this.who.name} is back in {this.competition}.", "entrant", pk)

    return console.form(
        forms.Form(**console.posted),
        act,
        title=f"Take back the withdrawal of {this.who.name}",
        effects=[
            "Their results count again, and the matches that they gave up are to be played. "
            "A match that you have ruled on since stays as you ruled."
        ],
        affected={"These go back to how they stood": withdrawals.lost_by_leaving(this)},
        button="Bring them back",
        back=console.url("entrant", pk),
    )


@console_view
def remove(console: Console, pk: int) -> HttpResponse:
    this = console.entrant(pk)

    def act() -> HttpResponse:
        entrants.remove(console.actor, this)
        return console.done(
            f"{this.who.name} is no longer entered.", "competition", this.competition_id
        )

    effects = [f"They leave {this.competition}, and stay in the league."]
    return console.confirm(
        act,
        title=f"Take out {this.who.name}",
        effects=effects,
        button="Take them out",
        back=console.url("entrant", pk),
    )
