"""Tables that play Spades over HTTP, and a check of what they were told against what is stored."""

import asyncio
import json
import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any
from uuid import UUID, uuid4

from harness.connection import Connection
from harness.install import Install

RETRY_AFTER = 0.2
MOST_TRIES = 1_000  # A phone waits for longer than a server is given to start.


@dataclass
class Ledger:
    """What the phones have heard."""

    hands: dict[UUID, dict[str, Any]] = field(default_factory=dict)
    wins: Counter[str] = field(default_factory=Counter)
    answers: Counter[int | None] = field(default_factory=Counter)  # None: there was no answer.


class Table:
    """One phone, which plays its matches in turn and sends each hand until it is taken."""

    def __init__(self, port: int, matches: list[dict[str, Any]], ledger: Ledger) -> None:
        self.connection, self.matches, self._ledger = Connection(port), matches, ledger
        self._random = Random(matches[0]["id"])
        self._head: str | None = None
        self._played = 0

    async def play_hand(self) -> str | None:
        """Gives the winner, if the hand ended a game."""
        match, ours = self.matches[0], self._random.randint(4, 9)
        hand = {"bids": [ours, 13 - ours], "tricks": [ours, 13 - ours]}
        content, chosen = {"number": self._played + 1, "hand": hand}, uuid4()
        receipt = await self._send(
            {"id": str(chosen), "after": self._head, "kind": "hand", **content}
        )
        self._ledger.hands[chosen] = content
        self._head, self._played = str(chosen), self._played + 1
        if not (winners := receipt["sheet"]["winners"]):
            return None
        winner: str = match["sides"][winners[0]]
        self._ledger.wins[winner] += 1
        self.matches, self._head, self._played = self.matches[1:], None, 0
        return winner

    async def _send(self, entry: dict[str, Any]) -> Any:
        match, body = self.matches[0], json.dumps(entry).encode()
        path = f"/api/v1/matches/{match['id']}/entries/"
        headers = {"Authorization": f"Link {match['token']}", "Content-Type": "application/json"}
        for _ in range(MOST_TRIES):
            response = await self.connection.request(path, headers, body)
            self._ledger.answers[response.status if response else None] += 1
            if response and response.status in (200, 201):
                return json.loads(response.body)
            if response and response.status < 500:
                break
            await asyncio.sleep(RETRY_AFTER)
        raise RuntimeError(f"A hand was not taken: {response}")


class Room:
    """A new league in an install, its tables shared out among the web servers."""

    def __init__(self, install: Install, *, divisions: int, tables_each: int, games: int) -> None:
        sizes = map(str, (divisions, tables_each, games))
        seeded = install.run(sys.executable, "-m", "harness.seed", *sizes)
        if seeded.returncode:
            raise RuntimeError(seeded.stderr)
        drawn, ports = json.loads(seeded.stdout), install.ports
        self.install, self.ledger = install, Ledger()
        self.standings: list[str] = [division["standings"] for division in drawn]
        self.tables = [
            Table(ports[number % len(ports)], matches, self.ledger)
            for number, matches in enumerate(each for part in drawn for each in part["tables"])
        ]

    def close(self) -> None:
        for table in self.tables:
            table.connection.close()

    def lost_and_doubled(self) -> tuple[int, int]:
        """Hands acknowledged but not stored as sent, and hands stored beyond those acknowledged."""
        entries = self.install.rows("SELECT client_id, content FROM league_entry")
        stored = {UUID(str(client_id)): as_json(content) for client_id, content in entries}
        lost = sum(stored.get(chosen) != content for chosen, content in self.ledger.hands.items())
        [(scored,)] = self.install.rows("SELECT count(*) FROM league_hand")
        told = len(self.ledger.hands)
        return max(lost, told - scored), max(len(entries) - told, scored - told, 0)

    def standings_are_right(self) -> bool:
        """Reads the stored snapshots, since asking for a page would repair a stale one."""
        snapshots = self.install.rows(
            "SELECT s.data FROM league_snapshot s"
            " JOIN league_competition c ON c.id = s.competition_id"
            " JOIN league_league l ON l.id = c.league_id WHERE l.state <> 'scratch'"
        )
        return sum((wins_in(data) for (data,) in snapshots), Counter()) == self.ledger.wins


def wins_in(snapshot: Any) -> Counter[str]:
    return Counter({row["name"]: row["won"] for row in as_json(snapshot)["tables"][0]["rows"]})


def as_json(column: Any) -> Any:
    """SQLite gives text where PostgreSQL gives the value."""
    return json.loads(column) if isinstance(column, str) else column
