from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.middleware.common import CommonMiddleware

from league.runtime.front.bodies import MOST_BYTES, MOST_MEGABYTES
from league.web.errors import error_page

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 304:  # Polls are most of the traffic, and have no content.
            framing = "*" if getattr(response, "xframe_options_exempt", False) else "'none'"
            response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors {framing}"
        return response

    return middleware


class SlashesForReads(CommonMiddleware):
    """A redirected write comes back as a read, and would seem to have worked."""

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)


def limit_size(get_response: View) -> View:
    """Refuses a body unread. Django would spool an upload of any size to the disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > MOST_BYTES:
            advice = f"Nothing that Beermat reads is over {MOST_MEGABYTES} MB."
            return error_page(request, 413, "too_large", "That is too large", advice)
        return get_response(request)

    return middleware
