from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    """An address for other people's phones, even if the organiser is browsing on localhost."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
