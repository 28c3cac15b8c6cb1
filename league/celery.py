"""The Celery application: `celery --app league.celery worker`, and `beat`."""

import os
from typing import Any

from celery import Celery
from celery.signals import task_prerun, task_success
from django.conf import settings
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")

app = Celery("league", include=["league.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")


@task_prerun.connect
def _check_the_connection(**kwargs: Any) -> None:
    """As before a request: the database may have restarted since the last task."""
    close_old_connections()


@task_success.connect
def _record_heartbeat(sender: Any, **kwargs: Any) -> None:
    from league.runtime import (
        heartbeat,  # Only an install with a broker pays for importing its client.
    )

    sweep: dict[str, Any] = settings.CELERY_BEAT_SCHEDULE["sweep"]
    if sender.name == sweep["task"]:
        heartbeat.record(seconds=3 * sweep["schedule"])
