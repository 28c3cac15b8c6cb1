from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.utils.http import parse_etags
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from scoring.problems import Refused
from scoring.reading import MOST_BYTES, read_json


class LimitedJSONParser(BaseParser):
    """Reads a body as the commands read a file, with the same limits and the same messages."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        return read_json(stream.read(MOST_BYTES + 1))


class AlwaysJSON(DefaultContentNegotiation):
    """There is one kind of reply, whatever the caller says that it accepts."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def body_of(request: Request) -> Any:
    """DRF would take a missing body for an empty object, and then complain of its fields."""
    if request.stream is None:
        raise Refused.because("The request has no body. Send a JSON object.", code="not_json")
    return request.data


def has_version(request: Request, etag: str) -> bool:
    """Whether the caller holds this version already. Compression makes an ETag weak."""
    held = parse_etags(request.headers.get("If-None-Match", ""))
    return etag in (each.removeprefix("W/") for each in held)
