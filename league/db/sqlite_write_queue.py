"""Queues a process's writers for SQLite, whose own waiters poll and so are served in no order.

This lock only makes waiting fair. Correctness comes from SQLite's own lock.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

MOST_SECONDS = 1
_queue = threading.Lock()


@contextmanager
def queued_to_write() -> Iterator[None]:
    """Inside a transaction the database's lock is already held, so nothing is queued."""
    must_wait = connection.vendor == "sqlite" and not connection.in_atomic_block
    is_first = must_wait and _queue.acquire(timeout=MOST_SECONDS)
    try:
        yield
    finally:
        if is_first:
            _queue.release()
