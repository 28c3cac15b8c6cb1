from django.utils.http import parse_etags
from rest_framework.request import Request


def has_version(request: Request, etag: str) -> bool:
    """Whether the caller holds this version already. Compression makes an ETag weak."""
    held = parse_etags(request.headers.get("If-None-Match", ""))
    return etag in (each.removeprefix("W/") for each in held)
