"""A secretary who has captains reminded by mail, and a check of what then reached them."""

import asyncio
import json
import sys
import time
from collections import Counter

from harness.connection import Connection
from harness.install import Install
from harness.mail_server import MailServer
from harness.room import RETRY_AFTER

PATIENCE = 300  # A killed sender's claim lasts three minutes.


class Secretary:
    def __init__(self, install: Install, mail: MailServer) -> None:
        seeded = install.run(sys.executable, "-m", "harness.seed", "captains")
        if seeded.returncode:
            raise RuntimeError(seeded.stderr)
        self._token, self._matches = json.loads(seeded.stdout)
        self._mail, self.connection = mail, Connection(install.ports[0])
        self.promised: set[tuple[str, str]] = set()  # Each mail's match and reader.

    async def remind(self) -> None:
        """Of one more match, while there are any. She asks until she is answered."""
        if not self._matches:
            return
        path, name, addresses = self._matches.pop()
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        while (reply := await self.connection.request(path, headers, b"{}")) is None or (
            reply.status >= 500
        ):
            await asyncio.sleep(RETRY_AFTER)
        if reply.status != 200:
            raise RuntimeError(f"A reminder was refused: {reply}")
        self.promised |= {(name, each) for each in addresses}

    def lost_and_doubled(self) -> tuple[int, int]:
        deadline = time.monotonic() + PATIENCE
        while self.promised - self._arrived().keys() and time.monotonic() < deadline:
            time.sleep(1)
        arrived = self._arrived()
        return len(self.promised - arrived.keys()), arrived.total() - len(arrived)

    def _arrived(self) -> Counter[tuple[str, str]]:
        return Counter((e["Subject"].partition(": ")[2], e["To"]) for e in list(self._mail.taken))
