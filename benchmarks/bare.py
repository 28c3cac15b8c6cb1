"""The yardstick: Django with Beermat's database settings, no middleware, and two bare views.

It stands behind the same front as Beermat. Its pages don't say that they may be shared, so it
answers each request afresh.
"""

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse
from django.urls import path

from league import settings as ours
from league.runtime.front import Front
from league.runtime.front.pools import Pool

settings.configure(
    ALLOWED_HOSTS=["127.0.0.1"],
    AUTH_USER_MODEL=ours.AUTH_USER_MODEL,
    DATABASES=ours.DATABASES,
    INSTALLED_APPS=["league"],
    ROOT_URLCONF=__name__,
    SECRET_KEY="bare",
    STATEMENT_TIMEOUT=ours.STATEMENT_TIMEOUT,
)
django.setup()

from league.models import League, LogLine  # noqa: E402

PAGE = b"x" * 15_000


def read(request: HttpRequest) -> HttpResponse:
    League.objects.get(pk=1)
    return HttpResponse(PAGE)


def commit(request: HttpRequest) -> HttpResponse:
    LogLine.objects.create(league_id=1, text=request.body.decode())
    return HttpResponse(status=201)


urlpatterns = [
    path("read", read),
    path("commit", commit),
    path("healthz", lambda request: HttpResponse()),
]
application = Front([("", Pool(WSGIHandler(), threads=3))])
