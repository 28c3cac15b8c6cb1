"""The standings page and the posting of a hand, each against a bare Django view, in one run.

python -m benchmarks.ratios [--database sqlite|postgresql] [--only pages|hands]

Both servers are granian with the same options and front, and one worker. They take turns,
so that a slow moment on the machine falls on both. It exits 1 if a target is missed.
"""

import argparse
import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import mean, median

from harness.connection import Connection
from harness.install import Install
from harness.room import Room
from league.runtime.server import server_command

LEAST_PAGE_RATIO, MOST_HAND_RATIO = 0.6, 8
TURNS, SECONDS_A_TURN, CONNECTIONS = 5, 1.5, 16
GAMES = 30


@contextmanager
def two_servers(database: str) -> Iterator[tuple[Install, int]]:
    """An install, and the port of the bare server that shares its database."""
    with Install() as install:
        if database == "postgresql":
            install.start_postgresql()
        install.serve()
        install.serve(server_command("127.0.0.1", 1, "benchmarks.bare"))
        yield install, install.ports.pop()


def fill(install: Install, what: str, size: int) -> str:
    done = install.run(sys.executable, "-m", "benchmarks.fill", what, str(size))
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout.strip()


async def rate(port: int, path: str) -> float:
    """Whole pages a second, asked for as a browser does and with no ETag."""
    ends = time.perf_counter() + SECONDS_A_TURN

    async def ask() -> int:
        connection, answered = Connection(port), 0
        while time.perf_counter() < ends:
            response = await connection.request(path, {"Accept-Encoding": "gzip"})
            if response is None or response.status != 200:
                raise RuntimeError(f"{path} gave {response}")
            answered += 1
        connection.close()
        return answered

    return sum(await asyncio.gather(*(ask() for _ in range(CONNECTIONS)))) / SECONDS_A_TURN


def pages(database: str) -> bool:
    met = True
    with two_servers(database) as (install, bare_port):
        for teams in (20, 64):
            table = fill(install, "table", teams)
            turns = [
                (asyncio.run(rate(install.ports[0], table)), asyncio.run(rate(bare_port, "/read")))
                for _ in range(TURNS)
            ]
            ours, bare = map(median, zip(*turns, strict=True))
            met &= ours / bare >= LEAST_PAGE_RATIO
            print(
                f"{database}, table of {teams}: {ours:.0f}/s, bare {bare:.0f}/s: {ours / bare:.2f}"
            )
    return met


async def hand_times(room: Room, bare_port: int) -> tuple[list[float], list[float]]:
    """Whole games, so that first hands and last hands, which do more, are in their true share."""
    bare, ours, theirs = Connection(bare_port), [], []
    (table,) = room.tables
    while table.matches:
        started = time.perf_counter()
        await table.play_hand()
        between = time.perf_counter()
        response = await bare.request("/commit", {}, b"one row")
        if response is None or response.status != 201:
            raise RuntimeError(f"The bare view gave {response}")
        ours.append(between - started)
        theirs.append(time.perf_counter() - between)
        # The table is built on a thread of the same process; a real game leaves it time to be.
        await asyncio.sleep(0.05)
    bare.close()
    room.close()
    return ours, theirs


def hands(database: str) -> bool:
    met = True
    for leagues in (50, 500):
        with two_servers(database) as (install, bare_port):
            stored = int(fill(install, "leagues", leagues))
            room = Room(install, divisions=1, tables_each=1, games=GAMES)
            ours, bare = asyncio.run(hand_times(room, bare_port))
            print(f"{database}, {leagues} leagues, {stored:,} hands, {len(ours)} posted:")
            for average in (median, mean):
                ratio = average(ours) / average(bare)
                met &= ratio <= MOST_HAND_RATIO
                times = f"{average(ours) * 1000:.1f} ms, bare {average(bare) * 1000:.1f} ms"
                print(f"  {average.__name__} {times}: {ratio:.1f}")
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"])
    parser.add_argument("--only", choices=["pages", "hands"])
    options = parser.parse_args()
    results = [
        measure(database)
        for measure in (pages, hands)
        for database in ("sqlite", "postgresql")
        if options.only in (None, measure.__name__) and options.database in (None, database)
    ]
    sys.exit(not all(results))
