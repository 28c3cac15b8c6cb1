"""Kill each part in turn while phones score. Run with: python -m benchmarks.faults

Exits non-zero if an acknowledged hand is lost or doubled, if the standings don't come right by
themselves, if one part's fault stops another, or if a hand takes a second without the broker.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from benchmarks.install import BEERMAT, Install, embedded, full
from benchmarks.room import Room, Table
from tests.programs import Process

HAND_EVERY = 0.5
HANDS_BETWEEN_FAULTS = 12
STANDINGS_PATIENCE = 60
SLOWEST_ALLOWED = 1.0
EXPECTED_ANSWERS = {200, 201, 503, None}
SET_UPS = {"embedded": embedded, "full": full}


@dataclass(frozen=True)
class Fault:
    name: str
    strike: Callable[[], object]
    mend: Callable[[], object]
    seconds: float
    is_the_brokers: bool = False


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    without_broker: list[float] = field(default_factory=list)  # How long each such hand took.
    standings_after: float = 0
    failures: list[str] = field(default_factory=list)


def faults_of(install: Install) -> list[Fault]:
    def kill(name: str, process: Process, seconds: float, *, broker: bool = False) -> Fault:
        return Fault(f"kill {name}", process.kill, process.start, seconds, broker)

    web = kill("web", install.servers[0], 0)
    if not install.workers:
        return [web]
    redis = install.redis
    return [
        web,
        kill("worker", install.workers[0], 1),
        kill("PostgreSQL", install.postgresql, 1),
        kill("Redis", redis, 2, broker=True),
        Fault("freeze Redis", redis.freeze, redis.thaw, 3, is_the_brokers=True),
    ]


class Ordeal:
    def __init__(self, room: Room, faults: Sequence[Fault]) -> None:
        self.room, self.outcome = room, Outcome()
        self._faults, self._random = faults, Random(1)
        self._is_over = self._broker_is_out = False
        self._rush = asyncio.Event()

    def run(self) -> Outcome:
        asyncio.run(self._play_through_the_faults())
        self._check()
        return self.outcome

    async def _play_through_the_faults(self) -> None:
        async with asyncio.TaskGroup() as group:
            for table in self.room.tables:
                group.create_task(self._play(table))
            for fault in self._faults:
                await self._recovery()
                await self._inflict(fault)
            await self._recovery()
            self._is_over = True
        self.room.close()

    async def _play(self, table: Table) -> None:
        while not self._is_over:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._rush.wait(), self._random.uniform(0, 2 * HAND_EVERY))
            began, was_out = time.monotonic(), self._broker_is_out
            await table.play_hand()
            if was_out or self._broker_is_out:
                self.outcome.without_broker.append(time.monotonic() - began)

    async def _recovery(self) -> None:
        """Until hands are flowing again, and there is a result for the standings to show."""
        ledger = self.room.ledger
        enough = len(ledger.hands) + HANDS_BETWEEN_FAULTS
        while len(ledger.hands) < enough or not ledger.wins:
            await asyncio.sleep(0.05)

    async def _inflict(self, fault: Fault) -> None:
        self._rush.set()  # Every table sends at once, so that the blow falls among writes.
        await asyncio.sleep(self._random.uniform(0.05, 0.25))
        await asyncio.to_thread(fault.strike)
        self._rush.clear()
        self._broker_is_out = fault.is_the_brokers
        await asyncio.sleep(fault.seconds)
        await asyncio.to_thread(fault.mend)
        self._broker_is_out = False
        self.outcome.faults[fault.name] += 1

    def _check(self) -> None:
        room, outcome, began = self.room, self.outcome, time.monotonic()
        while not (right := room.standings_are_right()):
            outcome.standings_after = time.monotonic() - began
            if outcome.standings_after > STANDINGS_PATIENCE:
                break
            time.sleep(0.1)
        lost, doubled = room.lost_and_doubled()
        odd = room.ledger.answers.keys() - EXPECTED_ANSWERS
        verified = room.install.run(*BEERMAT, "verify")
        stopped = [each.log.stem for each in room.install.processes if not each.is_running]
        checks = {
            f"These stopped by themselves: {', '.join(stopped)}": stopped,
            f"{lost} hands were lost": lost,
            f"{doubled} hands were doubled": doubled,
            "The standings never came right": not right,
            f"The server answered {odd}": odd,
            f"beermat verify said: {verified.stdout}{verified.stderr}": verified.returncode,
        }
        outcome.failures = [message for message, failed in checks.items() if failed]


def report(name: str, install: Install, rounds: int) -> list[str]:
    room = Room(install, divisions=max(5, rounds // 2), tables_each=2, games=95)
    outcome = Ordeal(room, faults_of(install) * rounds).run()
    ledger = room.ledger
    print(f"{name}: {', '.join(f'{fault} ×{n}' for fault, n in outcome.faults.items())}")
    print(f"  {len(ledger.hands)} hands acknowledged, {ledger.wins.total()} games finished")
    print(
        f"  sent again: {ledger.answers[None]} unanswered, {ledger.answers[503]} not saved yet; "
        f"{ledger.answers[200]} turned out to be already counted"
    )
    print(f"  standings checked {outcome.standings_after:.1f} s after the last hand")
    if outcome.without_broker:
        slowest, count = max(outcome.without_broker), len(outcome.without_broker)
        print(f"  slowest of {count} hands with the broker down or hung: {slowest * 1000:.0f} ms")
        if slowest >= SLOWEST_ALLOWED:
            outcome.failures.append("A hand took over a second without the broker")
    for line in outcome.failures or ["nothing lost, nothing doubled, standings right"]:
        print(f"  {line}", flush=True)
    return outcome.failures


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, help="each is five kills and a freeze")
    parser.add_argument("--only", choices=SET_UPS, help="full is PostgreSQL and Redis")
    options, failures = parser.parse_args(), []
    for name, set_up in SET_UPS.items():
        if options.only in (name, None):
            with set_up() as install:
                failures += report(name, install, options.rounds)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
