import gc
import multiprocessing
import os
import threading

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.template.loader import get_template
from django.urls import reverse

from league.runtime.server import allow_connections
from league.runtime.task_runner import run_schedule

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
application = get_wsgi_application()


def _die_with(parent: multiprocessing.process.BaseProcess) -> None:
    """Exit when the server does. A worker left behind would keep its port in use."""
    parent.join()
    os._exit(1)


def _warm_up() -> None:
    """Load what the first requests would wait for. Frozen, it is left out of the garbage
    collector's rounds, each of which would otherwise stop the server to walk all of it."""
    reverse("home")
    get_template("public/standings.html")
    gc.collect()
    gc.freeze()
    # Rows refer to each other, so only the collector frees them. Left longer, they pile up.
    gc.set_threshold(10_000, 1, 3)


allow_connections()
_warm_up()
if _parent := multiprocessing.parent_process():
    threading.Thread(target=_die_with, args=[_parent], daemon=True).start()
if not settings.CELERY_BROKER_URL:
    run_schedule()
