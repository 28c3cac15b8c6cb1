"""A secretary who reminds captains, keys in cards and imports past seasons, until each is taken.

Her results go in the room's ledger, so the check of the standings finds any lost or doubled.
"""

import asyncio
import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date, timedelta
from itertools import count

import psycopg

from harness.connection import Connection
from harness.mail_server import MailServer
from harness.room import MOST_TRIES, RETRY_AFTER, Room
from scoring.tournament.round_robin import round_robin

PATIENCE = 300  # A killed sender's claim lasts three minutes.
REMINDERS_TO_A_FAULT, OLD_SIDES = 3, 22
RESULTS_OF_A_SEASON = """
    SELECT count(*) FROM league_match m JOIN league_competition c ON c.id = m.competition_id
    WHERE c.season_id = {} AND m.outcome <> ''
"""


class Secretary:
    def __init__(self, room: Room, mail: MailServer) -> None:
        seeded = room.install.run(sys.executable, "-m", "harness.seed", "captains")
        if seeded.returncode:
            raise RuntimeError(seeded.stderr)
        self._token, self._api, self._matches, self._seasons = json.loads(seeded.stdout)
        self._room, self._mail = room, mail
        self._turns = count()
        self._importing: list[asyncio.Task[None]] = []
        self.promised: set[tuple[str, str]] = set()  # Each mail's match and reader.
        self.cards = self.imports = self.imports_cut_off = 0

    def starts_an_import(self) -> bool:
        """At every third fault, so that each kind of fault meets some."""
        is_due = next(self._turns) % 3 == 0
        self._importing = [asyncio.create_task(self._import_a_season())] if is_due else []
        return is_due

    async def work(self) -> None:
        await asyncio.gather(self._remind(), self._key_in_a_card(), *self._importing)

    async def _remind(self) -> None:
        for _ in range(REMINDERS_TO_A_FAULT):
            pk, name, _, addresses = self._matches.pop()
            await self._send(f"{self._api}matches/{pk}/reminder/", {})
            self.promised |= {(name, each) for each in addresses}

    async def _key_in_a_card(self) -> None:
        pk, _, (home, _), _ = self._matches.pop(0)
        await self._send(f"/api/v1/matches/{pk}/score/", {"games_won": [1, 0]})
        self._room.ledger.wins[home] += 1
        self.cards += 1

    async def _import_a_season(self) -> None:
        """It is large enough to be stored in several writes, and must never be seen in part."""
        season = self._seasons.pop()
        rows = [
            (f"{night:%Y-%m-%d}", f"Old side {home}", f"Old side {away}")
            for week, pairs in enumerate(round_robin(OLD_SIDES, 2))
            for night in [date(2000, 1, 4) + timedelta(weeks=week)]
            for home, away in pairs
        ]
        text = "Division,Date,Home,Away,Score\n" + "".join(f"1,{','.join(e)},5-4\n" for e in rows)

        def check_all_or_none() -> None:
            with suppress(psycopg.OperationalError):  # It may be what was killed.
                [(stored,)] = self._room.install.rows(RESULTS_OF_A_SEASON.format(season))
                if stored not in (0, len(rows)):
                    raise RuntimeError(f"{stored} of an import's {len(rows)} results are stored")

        path, body = f"{self._api}seasons/{season}/fixtures/", {"text": text, "game": "spades"}
        self.imports_cut_off += await self._send(path, body, check_all_or_none) > 0
        self._room.ledger.wins.update(home for _, home, _ in rows)
        self.imports += 1

    async def _send(
        self, path: str, body: object, on_failure: Callable[[], None] = lambda: None
    ) -> int:
        """Gives how many times it had to be sent again."""
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        with closing(Connection(self._room.install.ports[0])) as connection:
            for failures in range(MOST_TRIES):
                reply = await connection.request(path, headers, json.dumps(body).encode())
                if reply and reply.status == 200:
                    return failures
                if reply and reply.status < 500:
                    break
                on_failure()
                await asyncio.sleep(RETRY_AFTER)
        raise RuntimeError(f"{path} was refused: {reply}")

    def lost_and_doubled(self) -> tuple[int, int]:
        """Of the mails."""
        deadline = time.monotonic() + PATIENCE
        while self.promised - self._arrived().keys() and time.monotonic() < deadline:
            time.sleep(1)
        arrived = self._arrived()
        return len(self.promised - arrived.keys()), arrived.total() - len(arrived)

    def _arrived(self) -> Counter[tuple[str, str]]:
        return Counter((e["Subject"].partition(": ")[2], e["To"]) for e in list(self._mail.taken))
