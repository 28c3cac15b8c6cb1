"""The tables as a migration left them, which may be older than today's models."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from league.backups.database import execute, sqlite_file
from league.models.triggers import guard_history
from scoring.problems import Refused

Migration = tuple[str, str]  # Its app, and its name.

# The other apps hold only what `migrate` makes again, and lockouts that last minutes.
BACKED_UP_APPS = ("league", "sessions")
# Work under way, exports that last an hour, and summaries that are built again.
LEFT_OUT = ("league_job", "league_seasonsummary")


class Schema:
    def __init__(self, migrations: Iterable[Migration]) -> None:
        self._loader = MigrationLoader(None)
        given, known = set(migrations), set(self._loader.graph.nodes)
        self.migrations = sorted(given & known)
        self.unknown = [
            f"{app}.{name}" for app, name in sorted(given - known) if app in BACKED_UP_APPS
        ]
        self.is_behind = bool(known - given)

    @classmethod
    def of_database(cls) -> "Schema":
        """Refuses a database that a newer release has migrated."""
        file = sqlite_file()
        if file and not file.exists():  # Connecting would make one.
            return cls([])
        schema = cls(MigrationLoader(connection).applied_migrations)
        if schema.unknown:
            raise Refused.because(
                "This database was last used by a newer release of Beermat: it has the migration "
                f"{schema.unknown[-1]}. Install that release again, or restore a backup from "
                "before the upgrade into an empty folder or database.",
                code="newer_release",
            )
        return schema

    @classmethod
    def of_existing_database(cls) -> "Schema":
        schema = cls.of_database()
        if not schema.exists:
            where = sqlite_file() or "DATABASE_URL"
            raise Refused.because(
                f"There is no Beermat database at {where}. Check --data-dir and DATABASE_URL.",
                code="no_database",
            )
        return schema

    @classmethod
    def at(cls, migrations: dict[str, str]) -> "Schema":
        """An app that is given no migration is at its newest."""
        return cls((dict(MigrationLoader(None).graph.leaf_nodes()) | migrations).items())

    @contextmanager
    def new_tables(self) -> Iterator[None]:
        """Make them in an empty database, for the caller to fill, all in one transaction.

        They are made in one step, since running each migration in turn takes ten times as long.
        """
        graph, recorder = self._loader.graph, MigrationRecorder(connection)
        # SQLite can change its tables in a transaction only if its key checks were off before.
        with connection.constraint_checks_disabled(), transaction.atomic():
            with connection.schema_editor() as editor:
                for model in self._apps.get_models():
                    editor.create_model(model)
                guard_history(self._apps, editor)
                indexes_and_keys, editor.deferred_sql = editor.deferred_sql, []
            for each in sorted({e for last in self.migrations for e in graph.forwards_plan(last)}):
                recorder.record_applied(*each)
            yield
            execute(*map(str, indexes_and_keys))  # Quicker now than a row at a time.
            connection.check_constraints()

    @property
    def exists(self) -> bool:
        return "league" in self.newest

    @property
    def newest(self) -> dict[str, str]:
        """The last migration of each app that is backed up."""
        return {app: name for app, name in self.migrations if app in BACKED_UP_APPS}

    @property
    def tables(self) -> list[str]:
        return [model._meta.db_table for model in self.models]

    @property
    def backed_up(self) -> dict[str, type[Model]]:
        """By the name of the table."""
        return {
            model._meta.db_table: model
            for model in self.models
            if model._meta.app_label in BACKED_UP_APPS and model._meta.db_table not in LEFT_OUT
        }

    def holds_data(self) -> bool:
        """An install that nobody has claimed has nothing to lose."""
        return self.exists and self._apps.get_model("league", "User")._base_manager.exists()

    @property
    def models(self) -> list[type[Model]]:
        return self._apps.get_models(include_auto_created=True)

    @cached_property
    def _apps(self) -> Apps:
        apps: Apps = self._loader.graph.make_state(self.migrations).apps
        return apps
