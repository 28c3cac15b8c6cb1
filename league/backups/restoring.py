"""Puts a backup in the database's place, in one transaction.

The tables are made as they were when it was taken, filled, and then migrated forward. So an old
backup is upgraded by the same migrations as an old database.
"""

from dataclasses import dataclass
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from league.backups import archive, database, keys, rows
from league.backups.archive import Backup, Manifest
from league.backups.automatic import take_before_restore
from league.backups.schema import Schema
from league.models import Message
from scoring.problems import Refused

BAD_ROW = (
    DataError,
    IntegrityError,
    ValidationError,
    ArithmeticError,
    KeyError,
    RecursionError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    replaced: Path | None  # The backup of what was there before.
    sign_ins_last: bool
    messages_held: int


def restore(path: Path, *, replace: bool = False) -> Restored:
    with archive.checked(path) as backup:
        schema = schema_of(path, backup.manifest)
        key = None if keys.given_key() else backup.secret_key
        _check_database_opens()
        keys.remove_drafts()
        # SQLite can change its tables in a transaction only if its key checks were off before.
        with (
            database.schema_lock(),
            connection.constraint_checks_disabled(),
            transaction.atomic(),
        ):
            replaced = _clear(replace)
            load(path, backup, schema)
            migrate_forward()
            held = _hold_messages()
            database.analyse()
    if key:  # Last, so that a restore that fails or is killed leaves no copy of it.
        keys.store(key)
    same_key = key is not None or keys.fingerprint() == backup.manifest.key_fingerprint
    return Restored(backup.manifest, replaced, same_key, held)


def schema_of(path: Path, manifest: Manifest, *, is_whole: bool = True) -> Schema:
    """A league's file has only some of the tables."""
    schema = Schema.at(manifest.migrations)
    if schema.unknown:
        raise Refused.because(
            f"{path} was taken by Beermat {manifest.release} at the migration {schema.unknown[0]}, "
            "which this release doesn't have. Install that release or a newer one to restore it.",
            code="newer_release",
        )
    expected = {table: rows.columns_of(model) for table, model in schema.backed_up.items()}
    given = manifest.columns
    if not is_whole:  # Its columns are in the models' order, which is not the migrations'.
        expected = {table: sorted(expected[table]) for table in expected if table in given}
        given = {table: sorted(names) for table, names in given.items()}
    if "league" not in manifest.migrations or expected != given:
        raise Refused.because(
            f"{path} doesn't hold the tables of the migration that it names.", code="damaged"
        )
    return schema


def _check_database_opens() -> None:
    try:
        connection.introspection.table_names()
    except DatabaseError as error:
        if file := database.sqlite_file():
            raise Refused.because(
                f"{file} can't be opened: {error}. Restore into an empty folder, with --data-dir.",
                code="damaged",
            ) from None
        raise


def _clear(replace: bool) -> Path | None:
    present, recorder = Schema.of_database(), MigrationRecorder(connection)
    if not present.exists and recorder.applied_migrations():
        raise Refused.because(
            "This database holds another program's tables, so nothing was restored. "
            "Check DATABASE_URL, and restore into an empty database.",
            code="other_program",
        )
    database.keep_others_out(present.tables)
    kept = None
    if present.holds_data():
        if not replace:
            raise Refused.because(
                "This database is in use, so nothing was restored. Add --replace to replace "
                "everything in it; a backup of it is kept first.",
                code="in_use",
            )
        kept = take_before_restore()
    database.drop(present.tables)
    recorder.ensure_schema()
    recorder.flush()
    return kept


def migrate_forward() -> None:
    def check_keys(action: str, *details: object) -> None:
        # PostgreSQL won't alter a table while checks on its rows wait for the commit.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, check_keys)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _hold_messages() -> int:
    """What was waiting may have gone since the backup was taken, or have been overtaken."""
    waiting = Message.objects.filter(state=Message.State.WAITING)
    waiting.filter(league=None).update(state=Message.State.DROPPED)  # New passwords.
    return waiting.update(state=Message.State.HELD)


def load(path: Path, backup: Backup, schema: Schema) -> None:
    """Into an empty database."""
    try:
        with schema.new_tables():
            for table, model in schema.backed_up.items():
                if table in backup.manifest.columns:
                    rows.load(model, backup.rows(table))
    except BAD_ROW as error:
        reason = str(error).partition("\n")[0]
        message = f"{path} has a row that this database won't take, so nothing was restored: "
        raise Refused.because(message + reason, code="damaged") from None
    models = list(schema.backed_up.values())
    database.execute(*connection.ops.sequence_reset_sql(no_style(), models))
