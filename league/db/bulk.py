"""Storing many rows whose new ids are then needed."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import Model


def create_with_ids(rows: Sequence[Model]) -> None:
    """As `bulk_create`, which sets no ids on SQLite before 3.35, for want of RETURNING."""
    if not connection.features.can_return_rows_from_bulk_insert:
        for row in rows:
            row.save(force_insert=True)
    elif rows:
        type(rows[0])._base_manager.bulk_create(rows)
