"""Shows whether tasks are running: each finished sweep sets a key in Redis, which soon expires.

While the key exists, beat, the broker, a worker and the database have all worked recently.
"""

from contextlib import suppress

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

KEY = "beermat:pulse"
TIMEOUT_SECONDS = 0.5


def record(*, seconds: int) -> None:
    with suppress(RedisError), _broker() as broker:
        broker.set(KEY, 1, ex=seconds)


def check() -> dict[str, str]:
    try:
        with _broker() as broker:
            return {"broker": "ok", "tasks": "ok" if broker.exists(KEY) else "stalled"}
    except RedisError:
        return {"broker": "down", "tasks": "stalled"}


def _broker() -> Redis:
    return Redis.from_url(
        settings.CELERY_BROKER_URL,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )
