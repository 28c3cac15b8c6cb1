"""What a private link opens. Opening one changes nothing."""

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from league import access
from league.models import Link, Match, Status
from league.queries.history import history_of
from league.queries.listings import A_NIGHT, start_of_tonight
from league.queries.rounds import match_at_table
from league.queries.rulings import has_waited, may_still_be_disputed, rulings_of
from league.services.actors import Actor
from league.web.forms import form_view
from league.web.lineups import lineup_page
from league.web.match_scores import score_page
from league.web.table.pad import pad_page


def link_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    @cache_control(private=True, no_cache=True)
    def opened(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
        link = access.find_link(token)
        if link is None:
            raise Http404
        with link.league.showing_dates():
            response = view(request, link, **kwargs)
        response["X-Robots-Tag"] = "noindex"
        return response

    return opened


def _match(link: Link, pk: int) -> Match:
    return get_object_or_404(access.matches_of_link(link).with_sides(), pk=pk)


def _actor(request: HttpRequest, link: Link) -> Actor:
    return Actor.scorer(link, access.phone_of(request))


def _pad(request: HttpRequest, link: Link, pk: int) -> HttpResponse:
    base = reverse("table:pad", args=[link.token, pk])
    return pad_page(request, _actor(request, link), _match(link, pk), base)


@require_safe
@link_view
def open_link(request: HttpRequest, link: Link) -> HttpResponse:
    if link.match_id:
        return _pad(request, link, link.match_id)
    if link.competition and link.table:
        if match := match_at_table(link.competition, link.table):
            # The pad's own address names the match, so that a reload never changes game.
            return redirect("table:pad", link.token, match.pk)
        return render(request, "table/empty_table.html", {"link": link})
    matches = access.matches_of_link(link).standing().for_listing().order_by("starts_at", "pk")
    tonight = start_of_tonight(link.league)
    to_play, late = _split_unfinished(matches, tonight)
    to_check = [each for each in matches if _is_open_to_dispute(each)]
    context = {
        "link": link,
        "holder": link.team or link.player,
        "to_check": to_check,
        "to_play": to_play,
        "late": late,
        "tonight_ends": tonight + A_NIGHT,
        "played": [
            each for each in reversed(matches) if not each.is_unfinished and each not in to_check
        ],
    }
    return render(request, "table/season.html", context)


def _is_open_to_dispute(match: Match) -> bool:
    if match.status == Status.PROVISIONAL:
        return True
    is_recent = match.status == Status.CONFIRMED and not has_waited(match)  # Saves a query.
    return is_recent and may_still_be_disputed(match, rulings_of(match))


def _split_unfinished(
    matches: Iterable[Match], tonight: datetime
) -> tuple[list[Match], list[Match]]:
    """Those still to play, with tonight's first; and those whose night has gone."""
    to_play: list[Match] = []
    late: list[Match] = []
    for match in matches:
        if match.is_unfinished:
            is_past = match.starts_at is not None and match.starts_at < tonight
            (late if is_past else to_play).append(match)

    def turn(match: Match) -> tuple[bool, datetime]:
        # One with no date comes after tonight's, and before next week's.
        return match.status == Status.POSTPONED, match.starts_at or tonight + A_NIGHT

    return sorted(to_play, key=turn), late


pad = require_safe(link_view(_pad))


@form_view
@link_view
def lineup(request: HttpRequest, link: Link, pk: int, position: int) -> HttpResponse:
    back = reverse("table:pad", args=[link.token, pk])
    return lineup_page(request, _actor(request, link), _match(link, pk), position, back)


@form_view
@link_view
def score(request: HttpRequest, link: Link, pk: int) -> HttpResponse:
    back, actor = reverse("table:pad", args=[link.token, pk]), _actor(request, link)
    context = {"frame": "table/base.html", "link": link, "back": back}
    return score_page(request, actor, _match(link, pk), lambda: redirect(back), **context)


@require_safe
@link_view
def history(request: HttpRequest, link: Link, pk: int) -> HttpResponse:
    match = _match(link, pk)
    context = {"match": match, "link": link, "history": history_of(match)}
    return render(request, "table/history.html", context)


@require_safe
@link_view
def manifest(request: HttpRequest, link: Link) -> HttpResponse:
    icons = [
        {"src": static(f"beermat/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    described = {
        "name": f"Beermat: {link.team or link.player or link.league}",
        "short_name": "Beermat",
        "start_url": link.get_absolute_url(),
        "scope": "/",
        "display": "standalone",
        "background_color": "#0e3b2a",
        "theme_color": "#0e3b2a",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from under /t/, which makes that its scope. Each release changes its text."""
    root = settings.PACKAGE_DIR / "static"
    files = [static(path.relative_to(root).as_posix()) for path in sorted(root.rglob("*.*"))]
    script = f"self.release = {json.dumps({'base': settings.STATIC_URL, 'files': files})};\n"
    script += f"importScripts({json.dumps(static('beermat/service_worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")
