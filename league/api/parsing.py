from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import BaseParser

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
