from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from league.models import UNFINISHED, Match, Status
from league.queries.venues import clashes, spare_nights
from league.services import fixtures, seasons
from league.services.seating import USUAL_START
from league.web.console.desk import Desk, at_desk
from league.web.console.forms.competitions import FixturesForm
from league.web.console.forms.people import NameForm
from scoring.problems import Refused

MOST_CLASHES_SHOWN = 12


@at_desk
def draw(desk: Desk, pk: int) -> HttpResponse:
    """Draw, preview and publish the divisions' fixtures, and see to any clashes."""
    season = desk.season(pk)
    drafts = fixtures.divisions_to_draw(season)

    def act(form: FixturesForm) -> HttpResponse:
        fixtures.draw_divisions(desk.actor, season, **form.cleaned_data)
        return desk.done("The fixtures are drawn. Look them over, then publish.", "fixtures", pk)

    found = clashes(season)
    initial = {
        "meetings": drafts[0].meetings if drafts else 2,
        "first_night": season.first_night,
        "start_time": season.start_time or USUAL_START,
        "dates_off": season.dates_off,
    }
    return desk.form(
        FixturesForm(initial=initial, **desk.posted),
        act,
        "console/fixtures.html",
        season=season,
        drafts=drafts,
        matches=Match.objects.standing()
        .filter(competition__in=drafts)
        .order_by("round__number", "competition", "number")
        .for_listing(),
        clash_count=len(found),
        clashes=[
            (
                clash,
                [
                    (m, spare_nights(m, max(clash.date, timezone.localdate())))
                    for m in clash.matches
                    if m.is_unbegun
                ],
            )
            for clash in found[:MOST_CLASHES_SHOWN]
        ],
    )


@require_POST
@at_desk
def publish(desk: Desk, pk: int) -> HttpResponse:
    season, anyway = desk.season(pk), "anyway" in desk.request.POST
    return desk.press(
        lambda: fixtures.publish_divisions(desk.actor, season, despite_clashes=anyway),
        "The fixtures are published.",
        "season",
        pk,
    )


@at_desk
def start_next(desk: Desk, pk: int) -> HttpResponse:
    season = desk.season(pk)

    def act(form: NameForm) -> HttpResponse:
        fresh = seasons.start_next(desk.actor, season, form.cleaned_data["name"])
        return desk.done(
            f"{fresh} has begun. Check the divisions, then draw the fixtures.", "league"
        )

    effects = [
        f"The squads and competitions of {season} are copied, as drafts. {season} stays as it is."
    ]
    try:
        effects += [
            f"{move.entrant.who.name}: {move.direction} to {move.to}."
            for move in seasons.moves(season)
            if move.direction
        ]
    except Refused as refusal:
        effects.append(str(refusal))
    unplayed = Match.objects.filter(
        competition__season=season,
        competition__division__isnull=False,
        status__in=[*UNFINISHED, Status.DISPUTED],
    ).count()
    if unplayed:
        effects.append(
            f"League matches that have no result yet: {unplayed}. They could change the tables."
        )
    return desk.form(
        NameForm(**desk.posted),
        act,
        title="Start next season",
        effects=effects,
        button="Start it",
        back=desk.url("league"),
    )


@at_desk
def rename(desk: Desk, pk: int) -> HttpResponse:
    season = desk.season(pk)

    def act(form: NameForm) -> HttpResponse:
        seasons.rename(desk.actor, season, form.cleaned_data["name"])
        return desk.done("The season is renamed.", "season", pk)

    form = NameForm(initial={"name": season.name}, **desk.posted)
    return desk.form(form, act, title="Rename the season", back=desk.url("season", pk))
