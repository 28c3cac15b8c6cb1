"""A write that is sent twice acts once, and the repeat is given the first one's answer.

A program names its write with `Idempotency-Key`. A form needs nothing added: its CSRF token is
masked afresh for each page, so the same token with the same fields is the same form sent again.
console.js gives a page that token again when Back returns to it.

An answer may hold a new token or a cookie, so it is stored encrypted. The key to it comes from the
request's own secrets, and so only a repeat can read it.
"""

import hashlib
import json
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from league.models import RequestKey
from league.services import request_keys
from league.web.errors import error_page

View = Callable[[HttpRequest], HttpResponse]

# A form that comes again after this was not a double tap, so its sender is told.
DOUBLE_TAP = timedelta(seconds=20)


def mark(response: HttpResponse, *, has_acted: bool) -> HttpResponse:
    """For a form whose status misleads: a redirect is taken to have acted, and a page not to."""
    response.has_acted = has_acted  # type: ignore[attr-defined]
    return response


def act_once(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        named = request.method not in ("GET", "HEAD", "OPTIONS") and _name_of(request)
        if not named:
            return get_response(request)
        name, content = named
        key, is_new = request_keys.claim(_mac("digest", name).hex(), _mac(name, content).hex())
        if not is_new:
            return _answer_repeat(request, key, name, content)
        response = get_response(request)
        usually = response.status_code < 300 if _is_api(request) else response.status_code == 302
        # If this fails the key stays claimed, and a repeat is told that it may have been done.
        with suppress(DatabaseError, InterfaceError):
            if getattr(response, "has_acted", usually):
                request_keys.finish(key, _cipher(name).encrypt(_packed(response)).decode())
            else:
                request_keys.release(key)
        return response

    return middleware


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _name_of(request: HttpRequest) -> tuple[str, str] | None:
    """What names this write and its sender, and what it asks for."""
    cookies = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME]
    sender = request.headers.get("Authorization") or [request.COOKIES.get(c) for c in cookies]
    asked = [request.method, request.get_full_path()]
    if _is_api(request):
        if not (given := request.headers.get("Idempotency-Key")) or not any(sender):
            return None
        return json.dumps([sender, given]), json.dumps([*asked, _sha256(request.body)])
    if "csrfmiddlewaretoken" not in request.POST or request.FILES:
        return None  # An upload is only previewed, or like a badge is the same however often sent.
    # What a page saw is left out, since Back may have fetched it again after the first write.
    typed = sorted(each for each in request.POST.lists() if each[0] not in ("saw", "saw_fields"))
    return json.dumps([sender, asked, typed]), ""


def _answer_repeat(request: HttpRequest, key: RequestKey, name: str, content: str) -> HttpResponse:
    if key.fingerprint != _mac(name, content).hex():
        advice = "Each different request needs an Idempotency-Key of its own."
        return error_page(request, 422, "key_reused", "That key named another request", advice)
    if not key.answer:
        advice = "It is still being dealt with, or was cut off. See whether it was done."
        return error_page(request, 409, "in_progress", "That was already sent", advice)
    status, headers, cookies, body = json.loads(_cipher(name).decrypt(key.answer))
    if _is_api(request) or timezone.now() - key.created_at < DOUBLE_TAP:
        response = HttpResponse(body, status=status, headers=headers)
        response["Idempotent-Replayed"] = "true"
    else:
        onward = {"onward": headers.get("Location")}
        response = HttpResponse(render_to_string("already_done.html", onward))
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


def _packed(response: HttpResponse) -> bytes:
    cookies = [each.OutputString() for each in response.cookies.values()]
    answer = response.status_code, dict(response.headers), cookies, response.content.decode()
    return json.dumps(answer).encode()


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _mac(purpose: str, text: str) -> bytes:
    return salted_hmac(purpose, text, algorithm="sha256").digest()


def _cipher(name: str) -> Any:
    from cryptography.fernet import Fernet  # Loaded by the first write that needs it.

    return Fernet(urlsafe_b64encode(_mac("answer", name)))
