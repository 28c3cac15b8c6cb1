"""Whole installs, each in processes of its own."""

import shutil
import sqlite3
from contextlib import closing, nullcontext

import pytest
from django.db import connection

from harness.programs import free_port, postgresql
from tests.backups.installs import RELEASES, ROOT, Install, tables_in

pytestmark = [
    pytest.mark.system,
    pytest.mark.skipif(
        connection.vendor != "sqlite", reason="These bring their own databases, so once is enough"
    ),
]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)

NEXT_MIGRATION = """
from django.db import migrations

def shout(apps, editor):
    apps.get_model("league", "Team").objects.filter(name="Aces").update(name="ACES")

class Migration(migrations.Migration):
    dependencies = [("league", "{last}")]
    operations = [migrations.RunPython(shout), migrations.RenameField("Team", "name", "title")]
"""
UPGRADE = """
import django; django.setup()
from league.backups.automatic import migrate_with_a_backup
migrate_with_a_backup()
"""
MIGRATE = """
import django; django.setup()
from django.core.management import call_command
call_command("migrate")
"""


@each_release
def test_a_releases_database_opens_today(release, tmp_path):
    Install(tmp_path / "data").unpack(release).check_against(release)


SHAPE = """
import django; django.setup()
from django.db import connection
looker = connection.introspection
with connection.cursor() as cursor:
    for table in looker.table_names():
        for column in looker.get_table_description(cursor, table):
            print(table, column.name, column.type_code, column.internal_size, column.null_ok)
        for each in looker.get_constraints(cursor, table).values():
            print(table, sorted(each.items()))
        print(table, cursor.execute(f"SELECT count(*) FROM {table}").fetchone())
    cursor.execute({
        "sqlite": "SELECT sql FROM sqlite_master WHERE type = 'trigger'",
        "postgresql": "SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal",
    }[connection.vendor])
    print(*cursor.fetchall(), sep="\\n")
"""


@pytest.mark.parametrize("database", [nullcontext, postgresql], ids=["sqlite", "postgresql"])
def test_tables_made_in_one_step_are_those_that_the_migrations_make(database, tmp_path):
    def shape(name, *command):
        with database() as url:
            (folder := tmp_path / name).mkdir()
            install = Install(folder, **{"DATABASE_URL": url} if url else {})
            install.python(*command)
            return sorted(install.python("-c", SHAPE).splitlines())

    at_once = shape("at once", "-c", UPGRADE)
    assert at_once == shape("in turn", "-c", MIGRATE)
    assert sum("_is_final" in line for line in at_once) == 2


CARDS = """
import django; django.setup()
from league.backups.automatic import migrate_with_a_backup
from league.models import Entry, Match
from league.queries.match_cards import card_version
migrate_with_a_backup()
assert Entry.objects.exists()
for match in Match.objects.all():
    held = match.competition.revision + Entry.objects.filter(game__match=match).count()
    assert card_version(match) > held
"""


def test_every_cards_version_starts_above_what_a_phone_had_from_release_0_1(tmp_path):
    Install(tmp_path / "data").unpack(RELEASES[0]).python("-c", CARDS)


@each_release
def test_a_releases_backup_moves_to_postgresql_and_back_with_nothing_lost(release, tmp_path):
    there, back = tmp_path / "there.zip", tmp_path / "back.zip"
    with postgresql() as url:
        server = Install(tmp_path / "server", DATABASE_URL=url)
        assert "sign in again" not in server.run("restore", release / "backup.zip")
        server.run("backup", there)
        server.check_against(release)
    laptop = Install(tmp_path / "laptop")
    laptop.run("restore", there)
    laptop.run("backup", back)
    laptop.check_against(release)

    assert tables_in(back) == tables_in(there)
    assert tables_in(back)["league_entry"]


def test_a_later_release_upgrades_a_database_and_a_backup_and_this_one_refuses_its(tmp_path):
    migrations = shutil.copytree(ROOT / "league" / "migrations", tmp_path / "later_migrations")
    last = max(migrations.glob("0*.py")).stem
    (migrations / "9999_later.py").write_text(NEXT_MIGRATION.format(last=last))
    (tmp_path / "later_settings.py").write_text(
        "from league.settings import *\nMIGRATION_MODULES = {'league': 'later_migrations'}"
    )
    folder = tmp_path / "data"
    later = Install(folder, PYTHONPATH=str(tmp_path), DJANGO_SETTINGS_MODULE="later_settings")

    later.unpack(RELEASES[-1]).python("-c", UPGRADE)
    (kept,) = folder.glob("backups/before-upgrade-*.zip")
    assert tables_in(kept) == tables_in(RELEASES[-1] / "backup.zip")
    assert "newer release" in Install(folder).run("serve", "--port", free_port(), status=1)

    later.run("restore", kept, "--replace", "--settings", "later_settings")
    with closing(sqlite3.connect(folder / "beermat.sqlite3")) as database:
        assert ("ACES",) in database.execute("SELECT title FROM league_team").fetchall()
    (replaced,) = folder.glob("backups/before-restore-*.zip")
    assert "title" in tables_in(replaced)["league_team"][0]  # Though today's model has a name.


def test_a_mistyped_folder_is_named_and_not_made(tmp_path):
    refusal = Install(tmp_path / "typo").run("backup", tmp_path / "backup.zip", status=1)
    assert f"no Beermat database at {tmp_path / 'typo'}" in refusal
    assert not list(tmp_path.iterdir())
