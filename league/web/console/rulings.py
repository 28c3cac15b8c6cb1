"""What an organiser can rule about a match. Each says what it will do before it is done."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.utils import timezone

from league import dates
from league.models import Match, Status
from league.queries.brackets import begun_after, knock_on
from league.queries.rulings import rulings_of, state_of
from league.queries.venues import spare_nights
from league.services.actors import Actor
from league.services.draws import by_hand
from league.services.people.lineups import let_line_ups_stand
from league.services.play import confirmation, match_scores, rulings
from league.web.console.context import Console, console_view
from league.web.console.forms.by_hand import ReverseForm
from league.web.console.forms.matches import (
    ConcedeForm,
    LotForm,
    NoQuestionsForm,
    RearrangeForm,
    RulingForm,
    WalkoverForm,
)

Act = Callable[[Actor, Match, Any], Match | None]


@dataclass(frozen=True)
class Ruling:
    label: str
    effect: str
    act: Act
    offered: Callable[[Match], object]
    form: Callable[..., forms.Form] = RulingForm
    affects: Callable[[Match], list[Match]] = begun_after


def _by(service: Callable[..., Match | None]) -> Act:
    return lambda actor, match, form: service(actor, match, **form.cleaned_data)


def _rearrange(actor: Actor, match: Match, form: RearrangeForm) -> None:
    given = form.cleaned_data
    rulings.rearrange(
        actor, match, form.starts_at(), given["venue"], anyway=given["anyway"], warn=True
    )


def _is_in_play(match: Match) -> bool:
    return match.status != Status.VOID and not match.is_walkover


def _has_a_ruling(match: Match) -> bool:
    ruled = rulings_of(match)
    return bool(not _is_in_play(match) or ruled.conceded or ruled.lot)


RULINGS = {
    "confirm": Ruling(
        "Confirm the result",
        "It counts as it now stands, and any dispute is over. If it is wrong, correct it first.",
        _by(confirmation.approve),
        lambda match: (
            match.status in (Status.PROVISIONAL, Status.DISPUTED)
            or (match.counts and rulings_of(match).was_changed_by_an_upgrade)
        ),
        affects=lambda _: [],
    ),
    "lot": Ruling(
        "Decide by lot",
        "These are level where it decides who goes through. The lower number is placed higher. "
        "If a correction changes the tie, the lot ends.",
        lambda actor, match, form: rulings.order_level_sides(actor, match, form.order()),
        lambda match: match.status == Status.LEVEL,
        LotForm,
    ),
    "rearrange": Ruling(
        "Rearrange",
        "The match keeps its scoring link, and moves in everyone's calendar.",
        _rearrange,
        lambda match: match.is_unfinished,
        RearrangeForm,
    ),
    "reverse": Ruling(
        "Reverse home and away",
        "It moves to the other side's venue, and gets a new scoring link.",
        _by(by_hand.reverse_match),
        lambda match: match.is_unbegun and match.has_a_home_side,
        ReverseForm,
    ),
    "remove": Ruling(
        "Remove the match",
        "The match leaves the fixture list and the calendars. You can add it again later.",
        lambda actor, match, form: by_hand.remove_match(actor, match),
        lambda match: match.is_unbegun and match.competition.has_fixtures,
        NoQuestionsForm,
    ),
    "postpone": Ruling(
        "Postpone",
        "It shows as postponed, and waits under Needs attention for a new date.",
        _by(rulings.postpone),
        lambda match: match.status == Status.SCHEDULED,
    ),
    "walkover": Ruling(
        "Walkover",
        "The side that turned up wins. Under Format you can say how many games that is worth. "
        "Any hands are kept, and don't count. If two or more sides came, let them play instead.",
        _by(rulings.walkover),
        _is_in_play,
        WalkoverForm,
    ),
    "concede": Ruling(
        "Concede a table",
        "The other side wins every game at that table.",
        _by(rulings.concede_table),
        lambda match: _is_in_play(match) and match.card.tables > 1 and len(match.names) == 2,
        ConcedeForm,
    ),
    "void": Ruling(
        "Declare void",
        "It leaves the standings and counts for nothing. Its hands are kept, "
        "and it can be restored.",
        _by(rulings.void),
        lambda match: match.status != Status.VOID and not match.slot,
    ),
    "replay": Ruling(
        "Have it replayed",
        "A fresh match with a new link takes its place. What was played is kept, "
        "but doesn't count.",
        _by(rulings.replay),
        lambda match: not match.is_unbegun,
    ),
    "restore": Ruling(
        "Undo my ruling",
        "This takes back any walkover, void, conceded table or lot. "
        "Whatever was played counts again.",
        _by(rulings.restore),
        _has_a_ruling,
    ),
    "unscore": Ruling(
        "Take back the match score",
        "The match is left with only the games that have been entered, if any.",
        lambda actor, match, form: match_scores.take_back_score(actor, match),
        lambda match: rulings_of(match).score,
        NoQuestionsForm,
    ),
    "allow": Ruling(
        "Let the line-ups stand",
        "Nothing is changed, and the match no longer needs your attention.",
        _by(let_line_ups_stand),
        lambda _: False,  # It is offered beside the reasons.
        affects=lambda _: [],
    ),
    # These two are offered beside the notice that a match was wrongly seated.
    "stand": Ruling(
        "Let it stand",
        "Those who sat keep their result, and play on. The corrected winner does not.",
        _by(rulings.let_stand),
        lambda _: False,
        affects=lambda _: [],
    ),
    "reseat": Ruling(
        "Play it again with the right sides",
        "These matches are removed. Their hands are kept, but never count.",
        _by(rulings.seat_again),
        lambda _: False,
        affects=knock_on,
    ),
}


def _how_it_stands(match: Match) -> str:
    if match.status == Status.SCHEDULED and match.starts_at:
        night = dates.written(timezone.localtime(match.starts_at), "l j F")
        return f"The match is to be played on {night}."
    if match.status == Status.SCHEDULED and not match.is_set_aside:
        return "The match is still to be played."
    state = "a walkover" if match.is_walkover else match.status_name.lower()
    return f"The match is now {state}."


@console_view
def rule(console: Console, pk: int, ruling: str) -> HttpResponse:
    match = console.match(pk)
    if ruling not in RULINGS:
        raise Http404
    chosen = RULINGS[ruling]

    def act(form: forms.Form) -> HttpResponse:
        now = console.match((chosen.act(console.actor, match, form) or match).pk)
        return console.done(f"That is saved. {_how_it_stands(now)}", "match", now.pk)

    is_moving = chosen.form is RearrangeForm
    initial = {"date": console.request.GET["date"]} if "date" in console.request.GET else {}
    return console.form(
        chosen.form(match, initial=initial, **console.posted),
        act,
        title=chosen.label,
        subtitle=f"{match}: {match.status_name.lower()}",
        saw=state_of(match),
        shown=[match],
        effects=[chosen.effect],
        affected={"Already begun, and affected": chosen.affects(match)},
        spare_nights=spare_nights(match, timezone.localdate()) if is_moving else [],
        button=chosen.label,
        back=console.url("match", pk),
    )
