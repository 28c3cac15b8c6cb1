from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from league.models import Match, OneTimeLink
from league.queries.attention import concerns
from league.queries.venues import clashes
from league.services import accounts, leagues, links
from league.web.console.desk import Desk, at_desk, owner_only
from league.web.console.forms.people import LeagueForm
from league.web.friendlies import friendly_page
from scoring.tournament.formats import FRIENDLY


@require_safe
@at_desk
def overview(desk: Desk, pk: int | None = None) -> HttpResponse:
    season = desk.season(pk) if pk else desk.newest_season
    friendlies = Match.objects.filter(competition__season=season, competition__format=FRIENDLY.key)
    return desk.render(
        "console/league.html",
        season=season,
        seasons=desk.league.seasons.all(),
        concerns=concerns(desk.league),
        clashes=clashes(season),
        competitions=season.competitions.listed().annotate(entered=Count("entrants")),
        friendlies=friendlies.order_by("-pk").for_listing()[:6],
    )


@at_desk
def settings(desk: Desk) -> HttpResponse:
    def act(form: LeagueForm) -> HttpResponse:
        leagues.update_league(desk.actor, desk.league, **form.cleaned_data)
        return desk.done("The settings are saved.", "league")

    initial = {name: getattr(desk.league, name) for name in LeagueForm.base_fields}
    return desk.form(
        LeagueForm(initial=initial, **desk.posted),
        act,
        "console/settings.html",
        organisers=desk.league.organisers.select_related("user"),
        invitations=desk.league.invitations.filter(expires_at__gt=timezone.now()).count(),
    )


@require_safe
@at_desk
def log(desk: Desk) -> HttpResponse:
    lines = Paginator(desk.league.log.select_related("user"), 100)
    return desk.render("console/log.html", page=lines.get_page(desk.request.GET.get("page")))


@at_desk
def friendly(desk: Desk) -> HttpResponse:
    return friendly_page(desk.request, desk.actor, desk.league, "console/base.html")


@require_POST
@owner_only
def invite(desk: Desk) -> HttpResponse:
    return desk.render(
        "console/one_time_link.html",
        title="An invitation to organise",
        advice="It works once, within 14 days. Whoever opens it can run this league with you.",
        path=accounts.issue(OneTimeLink.Purpose.INVITE, league=desk.league),
    )


@require_POST
@owner_only
def cancel_invitations(desk: Desk) -> HttpResponse:
    accounts.cancel_invitations(desk.league)
    return desk.done("Unused invitations no longer work.", "settings")


@owner_only
def remove_organiser(desk: Desk, pk: int) -> HttpResponse:
    role = get_object_or_404(desk.league.organisers, pk=pk)

    def act() -> HttpResponse:
        accounts.remove_organiser(desk.actor, role)
        return desk.done(f"{role.user} is no longer an organiser.", "settings")

    effects = [
        "They lose this console at once. What they entered stays, under their name.",
        "Scoring links that they have seen still work until you replace them.",
    ]
    return desk.confirm(act, title=f"Remove {role.user}", effects=effects, button="Remove them")


@owner_only
def hand_over(desk: Desk, pk: int) -> HttpResponse:
    role = get_object_or_404(desk.league.organisers, pk=pk)

    def act() -> HttpResponse:
        accounts.hand_over(desk.actor, role)
        return desk.done(f"{role.user} now owns the league.", "settings")

    effects = [
        "You stay an organiser, but only they can invite or remove organisers.",
        "Any invitation that has not been used is cancelled.",
    ]
    return desk.confirm(
        act, title=f"Hand the league to {role.user}", effects=effects, button="Hand it over"
    )


@at_desk
def replace_link(desk: Desk, pk: int) -> HttpResponse:
    link = get_object_or_404(desk.league.links, pk=pk, is_replaced=False)
    view, key = next(
        (view, key)
        for view, key in [
            ("match", link.match_id),
            ("team", link.team_id),
            ("player", link.player_id),
            ("codes", link.competition_id),
        ]
        if key
    )

    def act() -> HttpResponse:
        links.replace(desk.actor, link)
        return desk.done("The old link no longer works. Here is the new one.", view, key)

    effects = [
        "The old link, and any printed QR code of it, stops working at once.",
        "Hands waiting on a phone are sent when that phone opens the new link.",
    ]
    return desk.confirm(
        act,
        title="Replace this link",
        effects=effects,
        button="Replace it",
        back=desk.url(view, key),
    )
