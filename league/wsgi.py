import multiprocessing
import os
import threading

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from league.dispatch import background

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
application = get_wsgi_application()


def _die_with(parent: multiprocessing.process.BaseProcess) -> None:
    """A worker that outlived a killed server would hold its port against the next one."""
    parent.join()
    os._exit(1)


if _parent := multiprocessing.parent_process():
    threading.Thread(target=_die_with, args=[_parent], daemon=True).start()
if not settings.CELERY_BROKER_URL:
    background.keep_schedule()
