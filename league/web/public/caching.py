"""A public page is drawn once for each version of what it shows, and kept ready compressed.

Its ETag is that version, so an unchanged poll costs one small query and a 304. These pages are
the same for every reader, and never touch the session unless the league or the page is private.
"""

import gzip
import hashlib
import threading
from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, Max, Q, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils import timezone
from django.views.decorators.http import require_safe

from league import access, snapshots
from league.models import League
from league.web.polls import share

View = Callable[..., HttpResponse]

LARGEST_CACHED = 300_000
_being_drawn: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


class CachedPage(NamedTuple):
    version: str
    live_version: int
    made_at: datetime
    etag: str
    content_type: str
    plain: bytes
    compressed: bytes


def cached_page(
    request: HttpRequest,
    draw: Callable[[], HttpResponse],
    *,
    version: str,
    visibility: str,
    live_version: int = 0,
) -> HttpResponse:
    asked = f"{request.META.get('HTTP_HOST')} {request.path} {request.META.get('QUERY_STRING')}"
    key = hashlib.md5(asked.encode(errors="replace"), usedforsecurity=False).hexdigest()
    page: CachedPage | None = cache.get(key)
    if page is None or not _is_current(page, version, live_version):
        # A new result brings many readers at once: one draws the page, and the rest wait for it.
        with _being_drawn.setdefault(key, threading.Lock()):
            page = cache.get(key)
            if page is None or not _is_current(page, version, live_version):
                etag = f'W/"{settings.RELEASE}-{version}-{live_version}"'
                request.etag = etag  # type: ignore[attr-defined]
                drawn = draw()
                if request.session.accessed and visibility != League.Visibility.PRIVATE:
                    # It had to ask who was reading, so this is an organiser's look at a draft.
                    drawn["Cache-Control"], drawn["X-Robots-Tag"] = "private, no-store", "noindex"
                    return drawn
                page = _cache(key, drawn, version, live_version, etag)
    return _answer(request, page, visibility)


def _cache(key: str, drawn: HttpResponse, version: str, live_version: int, etag: str) -> CachedPage:
    body, kind = drawn.content, drawn["Content-Type"]
    page = CachedPage(
        version, live_version, timezone.now(), etag, kind, body, gzip.compress(body, 6)
    )
    if len(body) <= LARGEST_CACHED and not settings.DEBUG:
        cache.set(key, page, timeout=None)
    return page


def _answer(request: HttpRequest, page: CachedPage, visibility: str) -> HttpResponse:
    response: HttpResponse
    if request.META.get("HTTP_IF_NONE_MATCH") == page.etag:
        response = HttpResponseNotModified()
    elif "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        response = HttpResponse(
            page.compressed, page.content_type, headers={"Content-Encoding": "gzip"}
        )
    else:
        response = HttpResponse(page.plain, page.content_type)
    response["ETag"], response["Vary"] = page.etag, "Accept-Encoding"
    response["Cache-Control"] = "no-cache"
    if visibility != League.Visibility.PUBLIC:
        response["Cache-Control"], response["X-Robots-Tag"] = "private, no-cache", "noindex"
    if visibility != League.Visibility.PRIVATE and not request.session.accessed:
        share(response)
    return response


def _is_current(page: CachedPage, version: str, live_version: int) -> bool:
    if page.version != version:
        return False
    return (
        page.live_version == live_version
        or timezone.now() - page.made_at < settings.LIVE_SCORE_PATIENCE
    )


def _versions(league: League) -> tuple[str, int]:
    """Any result or name in the league moves the first; any hand moves the second."""
    listed = league.competitions.all()
    sums = {
        "count": Count("pk"),
        "at": Max("revised_at"),
        "revisions": Sum("revision", filter=Q(is_published=True)),
        "snapshots": Sum("snapshot__revision", filter=Q(is_published=True)),
        "live": Sum("live_version", default=0),
    }
    found = listed.aggregate(**sums)
    if found["revisions"] != found["snapshots"]:
        for competition in listed.published().select_related("snapshot"):
            snapshots.latest(competition)
        found = listed.aggregate(**sums)
    live = found.pop("live")
    # All else that an organiser changes is logged; and "tonight" moves on by the hour.
    state = (found, league.log.values_list("pk").first(), timezone.now().strftime("%Y %j %H"))
    return hashlib.md5(repr(state).encode(), usedforsecurity=False).hexdigest()[:12], live


def league_page(*, live: bool = False) -> Callable[[View], View]:
    """For a view that takes a league. It is called only when the page must be drawn afresh."""

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def cached_view(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
            league = access.readable_league(request, slug)
            version, live_version = _versions(league)
            with timezone.override(league.zone):
                return cached_page(
                    request,
                    lambda: view(request, league, **kwargs),
                    version=version,
                    live_version=live_version if live else 0,
                    visibility=league.visibility,
                )

        return cached_view

    return decorate
