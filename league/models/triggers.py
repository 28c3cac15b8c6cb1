"""Makes the database itself refuse to rewrite history.

SQLite drops a table's triggers when a migration rebuilds it, so a migration that alters one of
these tables must run `guard_history` again. A test notices if it doesn't.
"""

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

TABLES = ("league_entry", "league_matchevent")
MESSAGE = "History is append-only"


def guard_history(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute(
            "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}'; END $$"
        )
        template = (
            "CREATE OR REPLACE TRIGGER {0}_is_final BEFORE UPDATE ON {0} "
            "FOR EACH ROW EXECUTE FUNCTION refuse_change()"
        )
    else:
        template = (
            "CREATE TRIGGER IF NOT EXISTS {0}_is_final BEFORE UPDATE ON {0} "
            f"BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
        )
    # The editor holds some changes back until the migration ends, and these must come after them.
    editor.deferred_sql.extend(template.format(table) for table in TABLES)


def unguard_history(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP FUNCTION refuse_change CASCADE")
        return
    for table in TABLES:
        editor.execute(f"DROP TRIGGER IF EXISTS {table}_is_final")
