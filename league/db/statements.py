"""Statements whose SQL is written only once, for the few that every hand and every poll makes.

The ORM takes ten times as long to write one of these as the database takes to answer it. This
module leans on the ORM's internals, so a test holds its results equal to the ORM's own.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

from league.db.bulk import create_with_ids

M = TypeVar("M", bound=Model)
Key = int | str | UUID
# A hand has no more rows of one kind than this. A whole game at once is left to the ORM.
MOST_ROWS = 10


def run(sql: str, parameters: Sequence[Any]) -> list[Any]:
    """Gives the statement's rows, if it has any."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            import psycopg  # Only an install on PostgreSQL pays for importing it.

            # Django's own cursor writes the parameters into the SQL, which is then planned anew.
            cursor.cursor = psycopg.Cursor(connection.connection)
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []


class Read(Generic[M]):
    """`build` makes a queryset whose only parameters are its arguments, in their order."""

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build
        self._read: Callable[[Sequence[Key]], list[M]] | None = None

    def __call__(self, *keys: Key) -> list[M]:
        native = connections[DEFAULT_DB_ALIAS].features.has_native_uuid_field
        parameters = [key.hex if isinstance(key, UUID) and not native else key for key in keys]
        self._read = self._read or _compile(self._build(*keys), parameters)
        return self._read(parameters)


def _compile(queryset: QuerySet[M], example: Sequence[Key]) -> Callable[[Sequence[Key]], list[M]]:
    compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = compiler.as_sql()
    assert list(parameters) == example
    columns = [column for column, _, _ in compiler.select]
    converters = compiler.get_converters(columns)
    own = [columns[index].target.attname for index in compiler.klass_info["select_fields"]]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def read(parameters: Sequence[Key]) -> list[M]:
        found = []
        for row in compiler.apply_converters(run(sql, parameters), converters):
            found.append(queryset.model.from_db(DEFAULT_DB_ALIAS, own, row[: len(own)]))
            for populator in related:
                populator.populate(row, found[-1])
        return found

    return read


def set_prefetched(row: Any, relation: str, found: Sequence[Model]) -> None:
    queryset = getattr(row, relation).get_queryset()
    queryset._result_cache, queryset._prefetch_done = found, True
    row._prefetched_objects_cache = {relation: queryset}


def insert(rows: Sequence[Model]) -> None:
    """As `create_with_ids`, for rows of one model."""
    has_returning = connections[DEFAULT_DB_ALIAS].features.can_return_rows_from_bulk_insert
    if len(rows) > MOST_ROWS or not has_returning:
        create_with_ids(rows)
    elif rows:
        sql, fields = _insertion(type(rows[0]), len(rows))
        keys = run(sql, [value for row in rows for value in _values(row, fields)])
        for row, (pk,) in zip(rows, keys, strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """As `save(update_fields=names)`."""
    sql, fields = _updating(type(row), names)
    run(sql, [*_values(row, fields), row.pk])


Fields = list["Field[Any, Any]"]


@cache
def _insertion(model: type[Model], rows: int) -> tuple[str, Fields]:
    fields = [field for field in model._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * rows)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {values} RETURNING id', fields


@cache
def _updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    fields: Any = [model._meta.get_field(name) for name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE id = %s', fields


def _values(row: Model, fields: Fields) -> list[object]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
