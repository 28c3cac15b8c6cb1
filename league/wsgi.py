import gc
import multiprocessing
import os
import sys
import threading
from contextlib import suppress

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.template.loader import get_template
from django.urls import reverse

from league.runtime.task_runner import run_schedule

OPEN_FILES = 10_000

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
application = get_wsgi_application()


def _die_with(parent: multiprocessing.process.BaseProcess) -> None:
    """Exit when the server does. A worker left behind would keep its port in use."""
    parent.join()
    os._exit(1)


def _allow_a_connection_each() -> None:
    """Raise the limit on open files, often 256 or 1,024, since each viewer holds a socket."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _warm_up() -> None:
    """Load what the first requests would wait for. Frozen, it is left out of the garbage
    collector's rounds, each of which would otherwise stop the server to walk all of it."""
    reverse("home")
    get_template("public/standings.html")
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


_allow_a_connection_each()
_warm_up()
if _parent := multiprocessing.parent_process():
    threading.Thread(target=_die_with, args=[_parent], daemon=True).start()
if not settings.CELERY_BROKER_URL:
    run_schedule()
