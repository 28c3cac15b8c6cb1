"""The Celery application: `celery -A league.celery worker`, and `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")

app = Celery("league", include=["league.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
