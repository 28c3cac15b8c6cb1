"""Reads a request's body whole, before the request takes a thread."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO

from league.runtime.front.messages import Environ, Receive, TurnedAway, too_busy

# Above every form's and the API's own limit, which can say better what is wrong.
MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_BYTES_HELD = 3 * MOST_BYTES
SMALL_BYTES = 4096  # A hand is smaller than this, and is taken however much else is held.
MOST_SECONDS, MOST_SILENT_SECONDS = 120, 20


class Bodies:
    def __init__(self) -> None:
        self._bytes_held = 0

    @asynccontextmanager
    async def read_into(self, environ: Environ, receive: Receive) -> AsyncIterator[None]:
        """A body that is too large is left unread. Django refuses it by its length."""
        declared, body, size = environ.get("CONTENT_LENGTH", ""), BytesIO(), 0
        try:
            if not (declared.isdecimal() and int(declared) > MOST_BYTES):
                give_up_at, more = asyncio.get_running_loop().time() + MOST_SECONDS, True
                while more and size <= MOST_BYTES:
                    part, more = await _next_part(receive, give_up_at)
                    size += body.write(part)
                    self._bytes_held += len(part)
                    if size > SMALL_BYTES and self._bytes_held > MOST_BYTES_HELD:
                        raise too_busy()
                if declared.isdecimal() and size < int(declared):
                    raise _cut_off()
                body.seek(0)
                environ["wsgi.input"], environ["CONTENT_LENGTH"] = body, str(size)
            yield
        finally:
            self._bytes_held -= size


async def _next_part(receive: Receive, give_up_at: float) -> tuple[bytes, bool]:
    silent_until = asyncio.get_running_loop().time() + MOST_SILENT_SECONDS
    try:
        async with asyncio.timeout_at(min(give_up_at, silent_until)):
            message = await receive()
    except TimeoutError:
        raise _cut_off() from None
    if message["type"] == "http.disconnect":
        raise _cut_off()
    return message.get("body", b""), message.get("more_body", False)


def _cut_off() -> TurnedAway:
    return TurnedAway(408, "cut_off", "Only part of that arrived, so nothing was saved. Try again.")
