"""Stops any one statement on PostgreSQL from holding a thread, or a lock, for ever."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection


def limit_statements(connection: Any, limit: timedelta | None = None, **signal: Any) -> None:
    """This is a statement, not a start-up option, because poolers refuse those."""
    if connection.vendor == "postgresql":
        seconds = (settings.STATEMENT_TIMEOUT if limit is None else limit).total_seconds()
        connection.ensure_connection()
        connection.connection.execute(
            f"SET statement_timeout = {seconds * 1000:.0f}", prepare=False
        )


@contextmanager
def no_statement_timeout() -> Iterator[None]:
    """For a migration or a restore, which may rightly take minutes."""
    limit_statements(connection, timedelta(0))
    try:
        yield
    finally:
        limit_statements(connection)
