"""Asks for a task by name, and never makes a request wait for it.

One background thread takes each ask. With a broker it passes the ask on; with none it runs the
task, and the periodic ones too. An ask may be lost: the sweep repairs that.
"""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from queue import Empty, Queue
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
        self._due: dict[str, float] = {}

    def submit(self, job: Job) -> None:
        with self._lock:
            if job not in self._waiting:
                self._waiting.add(job)
                self._queue.put(job)
            self._start()

    def keep_schedule(self) -> None:
        """Stand in for Celery's beat."""
        with self._lock:
            self._due = dict.fromkeys(settings.CELERY_BEAT_SCHEDULE, 0.0)
            self._start()

    def finish(self) -> None:
        """Do all that was asked for, then stop."""
        if self._thread and self._thread.is_alive():
            self._queue.put(None)
            self._thread.join()

    def _start(self) -> None:
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._work, name="tasks", daemon=True)
            self._thread.start()

    def _work(self) -> None:
        while True:
            self._submit_due()
            with suppress(Empty):
                job = self._queue.get(timeout=1)
                if job is None:
                    connection.close()
                    return
                with self._lock:
                    self._waiting.discard(job)
                self._run(*job)

    def _submit_due(self) -> None:
        now = time.monotonic()
        for name, due in self._due.items():
            if due <= now:
                periodic: dict[str, Any] = settings.CELERY_BEAT_SCHEDULE[name]
                self._due[name] = now + periodic["schedule"]
                self.submit((periodic["task"], ()))

    def _run(self, task: str, arguments: tuple[int, ...]) -> None:
        try:
            if settings.CELERY_BROKER_URL:
                app.send_task(task, arguments, ignore_result=True)
            else:
                close_old_connections()
                import_string(task)(*arguments)
        except Exception:
            logger.exception("The task %s could not be run", task)


background = Background()


def ask(task: str, *arguments: int) -> None:
    """Ask for a task in `league.tasks`, once the transaction has committed."""
    transaction.on_commit(partial(background.submit, (f"league.tasks.{task}", arguments)))
