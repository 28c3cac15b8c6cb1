"""Asks for a task by name, and never makes a request wait for it.

One background thread takes each ask. With a broker it passes the ask on; with none it runs the
task. An ask may be lost: the sweep repairs that.
"""

import logging
import threading
import time
from functools import partial
from queue import Queue
from typing import Any

from django.conf import settings
from django.db import close_old_connections, connection, transaction
from django.utils.module_loading import import_string

from league.celery import app

logger = logging.getLogger(__name__)

Job = tuple[str, tuple[int, ...]]


class Background:
    def __init__(self) -> None:
        self._queue: Queue[Job | None] = Queue()
        self._waiting: set[Job] = set()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def submit(self, job: Job) -> None:
        with self._lock:
            if job not in self._waiting:
                self._waiting.add(job)
                self._queue.put(job)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._work, name="tasks", daemon=True)
                self._thread.start()

    def finish(self) -> None:
        """Do all that was asked for, then stop."""
        if self._thread and self._thread.is_alive():
            self._queue.put(None)
            self._thread.join()

    def _work(self) -> None:
        while job := self._queue.get():
            with self._lock:
                self._waiting.discard(job)
            _run(*job)
        connection.close()


background = Background()


def _run(task: str, arguments: tuple[int, ...]) -> None:
    try:
        if settings.CELERY_BROKER_URL:
            app.send_task(task, arguments, ignore_result=True)
        else:
            close_old_connections()
            import_string(task)(*arguments)
    except Exception:
        logger.exception("The task %s could not be run", task)


def run_schedule() -> None:
    """Stand in for Celery's beat. Each task has a thread, so a long backup delays no table."""

    def repeat(task: str, seconds: float) -> None:
        while True:
            _run(task, ())
            connection.close()
            time.sleep(seconds)

    schedule: dict[str, Any] = settings.CELERY_BEAT_SCHEDULE
    for name, each in schedule.items():
        arguments = each["task"], each["schedule"]
        threading.Thread(target=repeat, args=arguments, name=name, daemon=True).start()


def ask(task: str, *arguments: int) -> None:
    """Ask for a task in `league.tasks`, once the transaction has committed."""
    transaction.on_commit(partial(background.submit, (f"league.tasks.{task}", arguments)))
