"""Open pages ask again every few seconds, so most requests repeat one that has just been answered.

For a moment, the same poll gets the same answer, without the database or the other middleware.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

QUESTION = (
    "HTTP_IF_NONE_MATCH",
    "HTTP_HOST",
    "HTTP_X_FORWARDED_PROTO",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT_ENCODING",
)


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


def share(response: HttpResponse) -> None:
    """Say that anyone who asked the same would be given this."""
    response.is_shared = True  # type: ignore[attr-defined]


class RepeatAnswers:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response
        self._answers: dict[tuple[str, ...], Answer] = {}
        self._forget_at = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "GET" or "HTTP_IF_NONE_MATCH" not in request.META:
            return self._get_response(request)
        if (now := time.monotonic()) >= self._forget_at:
            self._answers, self._forget_at = {}, now + settings.POLL_PATIENCE.total_seconds()
        # A slow answer goes into the cache that was current when it was asked, and expires with it.
        answers, question = self._answers, tuple(request.META.get(each, "") for each in QUESTION)
        if answer := answers.get(question):
            response = HttpResponse(answer.body, status=answer.status, headers=answer.headers)
            if "Content-Type" not in answer.headers:
                del response["Content-Type"]
            return response
        response = self._get_response(request)
        if getattr(response, "is_shared", False):
            answers[question] = Answer(
                response.status_code, dict(response.headers), response.content
            )
        return response
