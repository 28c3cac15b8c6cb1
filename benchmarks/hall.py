"""How long a hand waits while something slow goes on. Run with: python -m benchmarks.hall

One table, in another league, sends a hand every tenth of a second. Exits non-zero if a hand fails
or a target is missed.
"""

import asyncio
import json
import sys
import time
from argparse import ArgumentParser
from collections.abc import Awaitable
from statistics import median

from benchmarks.hall_work import Hall
from benchmarks.load import SET_UPS, peak_mebibytes
from harness.room import Room, Table

MOST_TIMES_IDLE, MOST_MEBIBYTES, MOST_TIMES_A_SMALL_DRIVE = 15, 250, 2
HAND_EVERY, IDLE_SECONDS = 0.1, 6
AFTERMATH_SECONDS = 2  # For the tasks that the work asked for.


async def hands_during(table: Table, work: Awaitable[object]) -> tuple[list[float], float]:
    """The seconds that each hand took, and that the work did."""

    async def timed() -> float:
        began = time.monotonic()
        await work
        took = time.monotonic() - began
        await asyncio.sleep(AFTERMATH_SECONDS)
        return took

    task, hands = asyncio.create_task(timed()), []
    while not task.done():
        began = time.monotonic()
        await table.play_hand()
        hands.append(time.monotonic() - began)
        await asyncio.sleep(HAND_EVERY)
    return hands, task.result()


async def last_hands(hall: Hall) -> bool:
    """The two drives take turns, with a pause for each result's table to be built."""
    large, small = [], []
    for one, other in zip(
        hall.league["large"]["tables"], hall.league["small"]["tables"], strict=False
    ):
        large.append(await hall.finish(one))
        await asyncio.sleep(AFTERMATH_SECONDS)
        small.append(await hall.finish(other))
        await asyncio.sleep(0.5)
    at_500, at_50 = median(large), median(small)
    print(
        f"  A game's last hand in round 10: {at_500 * 1000:.0f} ms with 500 players, "
        f"{at_50 * 1000:.0f} ms with 50; {at_500 / at_50:.1f} times"
    )
    return at_500 <= MOST_TIMES_A_SMALL_DRIVE * at_50


async def measure(room: Room, hall: Hall, wanted: str) -> list[bool]:
    table = room.tables[0]
    table.matches = [match for each in room.tables for match in each.matches]
    idle = median((await hands_during(table, asyncio.sleep(IDLE_SECONDS)))[0])
    print(f"  Idle: {idle * 1000:.0f} ms")
    met = []
    for name, work in hall.work().items():
        if wanted in name:
            hands, took = await hands_during(table, work())
            slowest = max(hands)
            print(
                f"  {name:48} took {took:5.1f} s; slowest of {len(hands):3} hands "
                f"{slowest * 1000:5.0f} ms, {slowest / idle:5.1f} times idle",
                flush=True,
            )
            met.append(slowest <= MOST_TIMES_IDLE * idle)
    room.close()
    return [*met, await last_hands(hall)]


def run(set_up: str, wanted: str) -> bool:
    with SET_UPS[set_up]() as install:
        room = Room(install, divisions=3, tables_each=1, games=190)
        made = install.run(sys.executable, "-m", "benchmarks.big_league")
        if made.returncode:
            raise RuntimeError(made.stderr)
        print(f"{set_up}:")
        met = asyncio.run(measure(room, Hall(install.ports[0], json.loads(made.stdout)), wanted))
        failed = room.ledger.answers.total() - room.ledger.answers[201]
        memory = sum(map(peak_mebibytes, install.servers))
        print(f"  {failed} hands failed; the web servers peaked at {memory:.0f} MiB")
    return all(met) and not failed and (set_up != "embedded" or memory < MOST_MEBIBYTES)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SET_UPS)
    parser.add_argument("--work", default="", help="only the work with these words in its name")
    options = parser.parse_args()
    names = [options.only] if options.only else ["embedded", "full"]
    passed = [run(name, options.work) for name in names]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
