"""The night itself: one screen, made for a phone."""

from functools import partial
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from league.models import UNFINISHED, Competition, Match, Round
from league.queries.brackets import seating_questions
from league.queries.listings import clock_of
from league.queries.namesakes import labeller
from league.queries.outstanding import first_placed, outstanding_in, why_outstanding
from league.queries.rounds import current_matches, current_round
from league.queries.sheets import sheet_at
from league.queries.versions import Shows
from league.services import draws
from league.services.draws.brackets import drawn_order
from league.services.people import rosters
from league.services.play import key_in
from league.services.play.clock import set_clock
from league.web.console.context import Console, console_view, followed
from league.web.console.forms.competitions import ClockForm, SwapForm
from league.web.console.forms.people import PasteField
from league.web.stale_forms import Part
from scoring.chain import Record

USUAL_MINUTES = 30
MOST_OUTSTANDING_SHOWN = 8


@require_safe
@console_view
@followed(Shows.PLAY)
def night(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)
    now, matches = current_round(competition), current_matches(competition)
    drawn, playing = competition.rounds.count(), [each for each in matches if each.is_unfinished]
    questions = seating_questions(competition)
    flagged = [*playing, *(each.match for each in questions)]
    return console.render(
        "console/night.html",
        competition=competition,
        now=now,
        matches=matches,
        playing=playing,
        drawn=drawn,
        **(_outcome(competition, now, flagged) if now else {}),
        must_wait=playing and draws.DRAWERS[competition.format].needs_results,
        is_last=competition.planned_rounds and drawn >= competition.planned_rounds,
        here=competition.entrants.filter(is_present=True).count(),
        sitting_out=now.sitting_out.select_related("team", "player") if now else [],
        secret_round=competition.rounds.filter(is_drawn=False).first(),
        clock=clock_of(matches),
        clock_form=ClockForm(
            initial={"minutes": competition.house_rules.clock_minutes or USUAL_MINUTES}
        ),
        clock_state=_clock_state(now, matches),
        swap_form=SwapForm(competition),
        seating=_seating(competition, now, matches),
        seating_questions=questions,
    )


def _clock_state(now: Round | None, matches: list[Match]) -> list[object]:
    return [now and now.pk, clock_of(matches)]


def _seating(competition: Competition, now: Round | None, matches: list[Match]) -> list[object]:
    """Changes with each swap, but not with a result. A match whose seats change is made anew."""
    seats = drawn_order(competition) if competition.has_bracket else [each.pk for each in matches]
    return [now and now.pk, seats]


def _outcome(competition: Competition, now: Round, flagged: list[Match]) -> dict[str, Any]:
    """What is outstanding but not already flagged; or, if nothing at all is, who is first."""
    outstanding = outstanding_in(competition)
    not_yet_due = Q(round__number__gt=now.number, status__in=UNFINISHED)
    others = outstanding.matches.exclude(not_yet_due).exclude(pk__in=[each.pk for each in flagged])
    listed = others.with_sides()[:MOST_OUTSTANDING_SHOWN]
    all_in = not outstanding.matches.exists()
    has_an_end = competition.planned_rounds or not competition.goes_round_by_round
    return {
        "outstanding": [(each, why_outstanding(each)) for each in listed],
        "outstanding_count": others.count(),
        "all_in": all_in,
        "first": first_placed(competition) if all_in else [],
        "is_over": has_an_end and not outstanding,
    }


class DoorForm(forms.Form):
    names = PasteField(label="Add newcomers", required=False)
    here = forms.TypedMultipleChoiceField(
        label="Tick who is here", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    # Only the ticks that this phone changed are applied, so two can work the door at once.
    were_here = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.MultipleHiddenInput
    )

    def parts(self) -> list[Part]:
        return []


@console_view
def door(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)
    listed = competition.entrants.select_related("team", "player").order_by(
        "team__name", "player__name"
    )
    present = [each.pk for each in listed if each.is_present]
    form = DoorForm(initial={"here": present, "were_here": present}, **console.posted)
    form.fields["names"].help_text = "One to a line."
    form.fields["names"].widget.attrs["rows"] = 2
    label = labeller(console.league)
    form.fields["here"].choices = [(e.pk, label(e.who)) for e in listed if not e.withdrawal]  # type: ignore[attr-defined]
    form.fields["were_here"].choices = [(each.pk, "") for each in listed]  # type: ignore[attr-defined]

    def act(form: DoorForm) -> HttpResponse:
        here, before = set(form.cleaned_data["here"]), set(form.cleaned_data["were_here"])
        names, came, went = form.cleaned_data["names"], here - before, before - here
        rosters.work_the_door(console.actor, competition, names, came=came, went=went)
        return console.done("The register is saved.", "night", pk)

    return console.form(form, act, "console/door.html", competition=competition)


@console_view
def swap(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)
    now, matches = current_round(competition), current_matches(competition)
    form = SwapForm(competition, **console.posted)
    return console.form(
        form,
        lambda form: draws.swap_seats(console.actor, **form.cleaned_data),
        title="Swap two seats",
        subtitle=now,
        saw=_seating(competition, now, matches),
        shown=matches,
        button="Swap them",
        done="They have changed places.",
        back=console.url("night", pk),
    )


@console_view
def clock(console: Console, pk: int) -> HttpResponse:
    competition = console.competition(pk)
    now, matches = current_round(competition), current_matches(competition)
    saw = _clock_state(now, matches)
    if "stop" in console.request.POST:
        stop = partial(set_clock, console.actor, competition, None)
        return console.press(stop, "The clock is stopped.", "night", pk, saw=saw)
    form = ClockForm(**console.posted)
    return console.form(
        form,
        lambda form: set_clock(console.actor, competition, form.cleaned_data["minutes"]),
        title="The clock",
        subtitle=now,
        saw=saw,
        clock=clock_of(matches),
        button="Start the clock",
        done="The clock is running at every table.",
        back=console.url("night", pk),
    )


@require_POST
@console_view
def won(console: Console, pk: int, position: int) -> HttpResponse:
    match = console.match(pk)
    result, seen = {(1, 1): Record(report={"winners": [position]})}, [sheet_at(match, (1, 1))]
    return console.press(
        lambda: key_in.enter_games(console.actor, match, result, seen),
        f"Table {match.number} is in.",
        "night",
        match.competition_id,
        saw=match.status,
    )
