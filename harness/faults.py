"""Strikes each part of an install while phones score, and checks what is stored afterwards."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from harness.install import BEERMAT, Install
from harness.programs import Process
from harness.room import Room, Table
from harness.secretary import Secretary

HAND_EVERY = 0.5
HANDS_BETWEEN_FAULTS = 12
HANDS_A_TABLE_IN_AN_OUTAGE = 3  # However long it lasts, so that no table runs out of matches.
STANDINGS_PATIENCE = 60
SECONDS_OF_AN_IMPORT = 1
EXPECTED_ANSWERS = {200, 201, 503, None}


@dataclass(frozen=True)
class Fault:
    name: str
    strike: Callable[[], object]
    mend: Callable[[], object]
    seconds: float
    is_the_brokers: bool = False


@dataclass
class FaultCounts:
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


class FaultRun:
    def __init__(
        self, room: Room, faults: Sequence[Fault], secretary: Secretary | None = None
    ) -> None:
        self.room, self.outcome, self._secretary = room, FaultCounts(), secretary
        self._faults, self._random = faults, Random(1)
        self._is_over = self._is_out = self._broker_is_out = False
        self._rush = asyncio.Event()

    def run(self) -> FaultCounts:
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
        in_this_outage = 0
        while not self._is_over:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._rush.wait(), self._random.uniform(0, 2 * HAND_EVERY))
            in_this_outage = in_this_outage + 1 if self._is_out else 0
            if in_this_outage > HANDS_A_TABLE_IN_AN_OUTAGE:
                continue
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
        secretary = self._secretary
        if secretary and secretary.starts_an_import():
            await asyncio.sleep(self._random.uniform(0, SECONDS_OF_AN_IMPORT))
        work = asyncio.ensure_future(secretary.work() if secretary else asyncio.sleep(0))
        self._rush.set()  # Every table sends at once, so that the blow falls among writes.
        await asyncio.sleep(self._random.uniform(0.05, 0.25))
        await asyncio.to_thread(fault.strike)
        self._rush.clear()
        self._is_out, self._broker_is_out = True, fault.is_the_brokers
        await asyncio.sleep(fault.seconds)
        await asyncio.to_thread(fault.mend)
        self._broker_is_out = False
        await work
        self._is_out = False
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
