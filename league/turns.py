"""SQLite's writers poll for its one lock, with ever longer sleeps, so the unlucky wait longest.

The threads of one process queue here first. It is only a courtesy: nothing is safe because of it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

PATIENCE = 1
_turn = threading.Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Inside a transaction the database's lock is already held, so there is no turn to wait for."""
    must_wait = connection.vendor == "sqlite" and not connection.in_atomic_block
    has_turn = must_wait and _turn.acquire(timeout=PATIENCE)
    try:
        yield
    finally:
        if has_turn:
            _turn.release()
