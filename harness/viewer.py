"""An open page or pad, which follows changes as `follow.js` does."""

import asyncio
from collections.abc import Callable
from contextlib import closing

from harness.connection import Connection, Response

POLL_EVERY = 6


class Viewer:
    """`on_page` is given each fresh page. Without a stream, it polls."""

    def __init__(
        self,
        port: int,
        path: str,
        headers: dict[str, str] | None = None,
        on_page: Callable[[Response], None] = lambda page: None,
    ) -> None:
        self._port, self._path, self._on_page = port, path, on_page
        self._headers = {"Accept-Encoding": "gzip", **(headers or {})}
        self._connection = Connection(port)
        self.has_a_page, self.is_listening, self.failures = asyncio.Event(), False, 0

    async def follow(self) -> None:
        """Until it is cancelled."""
        with closing(self._connection):
            while True:
                page = await self._ask({"Beermat-Wants-Stream": "1"})
                self.has_a_page.set()
                if page and (address := page.headers.get("beermat-stream")):
                    await self._listen(address)
                await asyncio.sleep(POLL_EVERY)

    async def _ask(self, more: dict[str, str]) -> Response | None:
        # A browser opens another connection if the server has closed an idle one.
        for _ in range(2):
            if page := await self._connection.request(self._path, self._headers | more):
                break
        self.failures += not page or page.status not in (200, 304)
        if page and page.status == 200:
            self._headers["If-None-Match"] = page.headers["etag"]
            self._on_page(page)
        return page

    async def _listen(self, address: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        with closing(writer):
            writer.write(f"GET {address} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            self.is_listening = b" 200 " in await reader.readuntil(b"\r\n\r\n")
            while self.is_listening and (events := await reader.read(4096)):
                if b"changed" in events:
                    await self._ask({})
            self.is_listening = False


async def open_all(viewers: list[Viewer]) -> list[asyncio.Task[None]]:
    """They arrive fifty at a time."""
    tasks = []
    for at in range(0, len(viewers), 50):
        tasks += [asyncio.create_task(each.follow()) for each in viewers[at : at + 50]]
        await asyncio.gather(*(each.has_a_page.wait() for each in viewers[at : at + 50]))
    return tasks


async def close_all(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if not isinstance(outcome, asyncio.CancelledError):
            raise RuntimeError("A viewer stopped") from outcome
