from functools import partial

from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from league.models import UNFINISHED
from league.queries.brackets import wrongly_seated
from league.queries.rounds import current_matches
from league.queries.standings import feeders_of
from league.services import brackets, competitions, fixtures, rosters
from league.services.round_settings import configure_round
from league.spreadsheets.roster import read_roster
from league.web.console.desk import Desk, at_desk
from league.web.console.forms.competitions import (
    NewCompetitionForm,
    RoundForm,
    SettingsForm,
)
from league.web.console.forms.presets import RulesForm, TableForm


@at_desk
def create(desk: Desk, pk: int) -> HttpResponse:
    season = desk.season(pk)

    @transaction.atomic
    def act(form: NewCompetitionForm) -> HttpResponse:
        given, of_teams = form.cleaned_data, form.of_teams()
        made = competitions.create(
            desk.actor,
            season,
            name=given["name"],
            game=given["game"],
            format=given["format"],
            of_teams=of_teams,
        )
        if given["names"].strip():
            roster = read_roster(given["names"], of="teams" if of_teams else "players")
            rosters.bring_in(desk.actor, season, roster, into=made)
        next_page = "night" if made.goes_round_by_round else "competition"
        return desk.done(f"{made} is made.", next_page, made.pk)

    form = NewCompetitionForm(**desk.posted)
    return desk.form(
        form, act, title="A new competition", button="Make it", back=desk.url("season", pk)
    )


@require_safe
@at_desk
def overview(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)
    standing = Q(matches__is_set_aside=False)
    return desk.render(
        "console/competition.html",
        competition=competition,
        entrants=competition.entrants.select_related("team", "player"),
        rounds=competition.rounds.annotate(
            drawn=Count("matches", filter=standing),
            to_play=Count("matches", filter=Q(matches__status__in=UNFINISHED)),
        ).order_by("number"),
        now=current_matches(competition),
        wrongly_seated=list(wrongly_seated(competition)) if competition.bracket else [],
        secret_round=competition.rounds.filter(is_drawn=False).first(),
        is_to_draw=competition in fixtures.divisions_to_draw(competition.season),
        has_feeders=feeders_of(competition).exists(),
    )


@at_desk
def rules(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)

    def act(form: RulesForm) -> HttpResponse:
        competitions.configure(desk.actor, competition, rules=form.chosen())
        return desk.done("The house rules are saved.", "competition", pk)

    return desk.form(
        RulesForm(competition, **desk.posted),
        act,
        title=f"House rules of {competition}",
        effects=["A game that has begun keeps the rules that it began under."],
        back=desk.url("competition", pk),
    )


@at_desk
def table(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)

    def act(form: TableForm) -> HttpResponse:
        competitions.configure(desk.actor, competition, **form.settings())
        return desk.done("The table has been worked out afresh.", "competition", pk)

    return desk.form(
        TableForm(competition, **desk.posted),
        act,
        title=f"Points and tie-breaks of {competition}",
        effects=["A change applies to the whole table, results so far included."],
        back=desk.url("competition", pk),
    )


@at_desk
def settings(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)

    def act(form: SettingsForm) -> HttpResponse:
        competitions.configure(desk.actor, competition, **form.cleaned_data)
        return desk.done("The settings are saved.", "competition", pk)

    form = SettingsForm(competition, **desk.posted)
    return desk.form(form, act, title=f"Format of {competition}", back=desk.url("competition", pk))


@at_desk
def round_page(desk: Desk, pk: int) -> HttpResponse:
    this = desk.round(pk)

    def act(form: RoundForm) -> HttpResponse:
        configure_round(desk.actor, this, **form.cleaned_data)
        return desk.done("The round is saved.", "round", pk)

    initial = {name: getattr(this, name) for name in RoundForm.base_fields}
    return desk.form(
        RoundForm(this.competition, initial=initial, **desk.posted),
        act,
        "console/round.html",
        round=this,
        competition=this.competition,
        matches=this.matches.standing().for_listing(),
        set_aside=this.matches.filter(is_set_aside=True, games__isnull=False)
        .distinct()
        .for_listing(),
    )


def _pressed_on(desk: Desk) -> str:
    return "night" if "night" in desk.request.POST else "competition"


@require_POST
@at_desk
def draw(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)

    def act() -> None:
        (brackets.draw if competition.has_bracket else fixtures.draw_groups)(
            desk.actor, competition
        )
        if _pressed_on(desk) == "night":  # The room needs to see where to sit.
            competitions.set_published(desk.actor, competition, True)

    return desk.press(act, "The draw is made.", _pressed_on(desk), pk)


@require_POST
@at_desk
def draw_from_the_hat(desk: Desk, pk: int, number: int) -> HttpResponse:
    draw_it = partial(brackets.draw_next_round, desk.actor, desk.competition(pk), number)
    return desk.press(draw_it, "The round is drawn.", _pressed_on(desk), pk)


@require_POST
@at_desk
def publish(desk: Desk, pk: int) -> HttpResponse:
    competition, published = desk.competition(pk), "draft" not in desk.request.POST
    competitions.set_published(desk.actor, competition, published)
    return desk.done(
        f"{competition} is {'published' if published else 'a draft again'}.", "competition", pk
    )


@at_desk
def scrap(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)
    matches = competition.matches.standing()
    if competition.goes_round_by_round:
        matches = matches.filter(round=competition.rounds.last())

    def act() -> HttpResponse:
        competitions.scrap_draw(desk.actor, competition)
        return desk.done("The draw is scrapped.", "competition", pk)

    effects = [
        f"Matches deleted, with their dates, walkovers and links: {matches.count()}.",
        "A phone that has been scoring one of them with no signal could not send its hands.",
    ]
    return desk.confirm(
        act,
        title="Scrap the draw",
        effects=effects,
        button="Scrap it",
        back=desk.url("competition", pk),
    )


@at_desk
def delete(desk: Desk, pk: int) -> HttpResponse:
    competition = desk.competition(pk)

    def act() -> HttpResponse:
        competitions.delete(desk.actor, competition)
        return desk.done(f"{competition} is deleted.", "league")

    effects = [
        f"Its entries ({competition.entrants.count()}) "
        f"and matches ({competition.matches.count()}) go for good.",
        "The teams and players stay in the league.",
    ]
    return desk.confirm(
        act,
        title=f"Delete {competition}",
        effects=effects,
        button="Delete it",
        back=desk.url("competition", pk),
    )
