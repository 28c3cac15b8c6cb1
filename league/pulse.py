"""Each finished sweep leaves a mark in the broker, which soon expires.

While it is there, beat, the broker, a worker and the database have all lately done their part.
"""

from contextlib import suppress

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

KEY = "beermat:pulse"
PATIENCE = 0.5


def leave(*, seconds: int) -> None:
    with suppress(RedisError), _broker() as broker:
        broker.set(KEY, 1, ex=seconds)


def take() -> dict[str, str]:
    try:
        with _broker() as broker:
            return {"broker": "ok", "tasks": "ok" if broker.exists(KEY) else "stalled"}
    except RedisError:
        return {"broker": "down", "tasks": "stalled"}


def _broker() -> Redis:
    return Redis.from_url(
        settings.CELERY_BROKER_URL,
        socket_timeout=PATIENCE,
        socket_connect_timeout=PATIENCE,
        retry=Retry(NoBackoff(), 0),
    )
