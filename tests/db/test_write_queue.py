import threading

import pytest
from django.db import connection

from league.db import sqlite_write_queue
from league.db.sqlite_write_queue import queued_to_write


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has one writer")
def test_a_writer_that_comes_straight_back_waits_behind_those_already_waiting(monkeypatch):
    monkeypatch.setattr(sqlite_write_queue, "MOST_SECONDS", 60)
    order = []

    def write(who):
        with queued_to_write():
            order.append(who)

    others = [threading.Thread(target=write, args=[number]) for number in range(5)]
    with queued_to_write():
        for waiting, thread in enumerate(others, 2):
            thread.start()
            while len(sqlite_write_queue._queue) < waiting:
                thread.join(0.001)
    write("again")
    assert order == [*range(5), "again"]
