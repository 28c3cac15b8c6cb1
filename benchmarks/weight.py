"""What a phone pays for the standings page, and how soon the demo starts.

python -m benchmarks.weight

Chromium goes through a relay that counts every byte of HTTP, both ways, headers included.
"""

import select
import socket
import socketserver
import sys
import threading
import time

from playwright.sync_api import sync_playwright

from benchmarks.ratios import fill
from harness.install import BEERMAT, Install, embedded
from harness.programs import chromium

MOST_COLD, MOST_AN_HOUR, SLOWEST_START = 20_000, 100_000, 15
IDLE_SECONDS = 310  # Long enough for the poll that a page makes even with a stream.


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", 0), Pipe)
        self.port = port
        self.sizes: list[int] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Pipe(socketserver.BaseRequestHandler):
    server: Relay

    def handle(self) -> None:
        with socket.create_connection(("127.0.0.1", self.server.port)) as upstream:
            other = {self.request: upstream, upstream: self.request}
            while data := (source := select.select(list(other), [], [])[0][0]).recv(65_536):
                self.server.sizes.append(len(data))
                other[source].sendall(data)


def page_weight() -> bool:
    with embedded() as install, sync_playwright() as playwright, Relay(install.ports[0]) as relay:
        table = fill(install, "table", 20)
        page = playwright.chromium.launch(executable_path=chromium()).new_page()
        with page.expect_response("**/events/*"):
            page.goto(f"http://127.0.0.1:{relay.server_address[1]}{table}")
        page.wait_for_timeout(1000)
        cold = sum(relay.sizes)
        page.wait_for_timeout(IDLE_SECONDS * 1000)
        an_hour = (sum(relay.sizes) - cold) * 3600 // IDLE_SECONDS
        relay.shutdown()
    print(f"A cold table of 20: {cold:,} bytes. Idle for {IDLE_SECONDS} s: {an_hour:,} an hour.")
    return cold < MOST_COLD and 0 < an_hour < MOST_AN_HOUR


def demo_start() -> bool:
    with Install() as install:
        started = time.perf_counter()
        install.serve((*BEERMAT, "serve", "--demo"))
        seconds = time.perf_counter() - started
    print(f"The demo, from no database to answering: {seconds:.1f} s.")
    return seconds < SLOWEST_START


if __name__ == "__main__":
    sys.exit(not all([demo_start(), page_weight()]))
