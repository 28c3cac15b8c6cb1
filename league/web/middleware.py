from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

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
