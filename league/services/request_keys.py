"""Lets a request act once, however often it is sent.

The key is claimed in a transaction of its own, so no lock is held while the request is dealt with.
"""

import time
from datetime import timedelta

from django.utils import timezone

from league.db.sqlite_write_queue import queued_to_write
from league.models import RequestKey
from league.services.locking import one_write

KEPT_FOR = timedelta(days=1)
MOST_SECONDS_WAITED = 20


def claim(digest: str, fingerprint: str) -> tuple[RequestKey, bool]:
    """Gives the key, and whether it is new. A repeat first waits for the first one's answer."""
    deadline = time.monotonic() + MOST_SECONDS_WAITED
    while True:
        key = RequestKey.objects.filter(digest=digest).first()
        if key is None or key.created_at < timezone.now() - KEPT_FOR:
            with one_write():
                RequestKey.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
                key, is_new = RequestKey.objects.get_or_create(
                    digest=digest, defaults={"fingerprint": fingerprint}
                )
            if is_new:
                return key, True
        if key.answer or key.fingerprint != fingerprint or time.monotonic() > deadline:
            return key, False
        time.sleep(0.05)


def finish(key: RequestKey, answer: str) -> None:
    with queued_to_write():
        RequestKey.objects.filter(pk=key.pk).update(answer=answer)


def release(key: RequestKey) -> None:
    """Nothing was done, so the same request may be tried again."""
    with queued_to_write():
        key.delete()
