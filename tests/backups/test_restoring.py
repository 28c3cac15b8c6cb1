import hashlib
import json
import sqlite3
from contextlib import closing
from io import StringIO
from random import Random
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from harness.club import Club
from league.backups import archive
from league.backups.restoring import restore
from league.backups.taking import take
from league.models import League
from scoring.problems import Refused
from tests.backups.installs import RELEASES, Install, tables_in

pytestmark = pytest.mark.system

GOOD = RELEASES[-1] / "backup.zip"
TEAMS = "tables/league_team.jsonl"


def altered(path, *, files=(), **in_manifest):
    """A file that is given as None is left out."""
    with ZipFile(GOOD) as good, ZipFile(path, "w") as copy:
        members = {name: good.read(name) for name in good.namelist()}
        members["manifest.json"] = json.dumps(json.loads(members["manifest.json"]) | in_manifest)
        for name, content in (members | dict(files)).items():
            if content is not None:
                copy.writestr(name, content)
    return path


# These have no database, so they fail if a bad file gets as far as touching one.


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 2}, "format 2.*Install a newer release"),
        ({"migrations": {"league": "9999_later"}}, "9999_later, which this release doesn't have"),
        ({"migrations": {}}, "doesn't hold the tables"),
        ({"columns": {}}, "doesn't hold the tables"),
        ({"checksums": None}, "damaged: manifest.json"),
        ({"format": "one"}, "damaged: manifest.json"),
        ({"files": {"manifest.json": "[]"}}, "damaged: manifest.json"),
        ({"files": {"manifest.json": None}}, "not a Beermat backup"),
        ({"files": {TEAMS: None}}, "damaged: tables/league_team"),
        ({"files": {TEAMS: "{}\n"}}, "damaged: tables/league_team"),
        ({"files": {"secret-key": "another"}}, "damaged: secret-key"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(changes, words, tmp_path):
    with pytest.raises(CommandError, match=words):
        call_command("restore", str(altered(tmp_path / "bad.zip", **changes)))


def test_a_file_cut_short_anywhere_is_refused(tmp_path):
    whole, path = GOOD.read_bytes(), tmp_path / "short.zip"
    for length in [*range(0, len(whole), 397), len(whole) - 1]:
        path.write_bytes(whole[:length])
        with pytest.raises(Refused, match="cut short"):
            restore(path)


def test_a_changed_byte_is_refused_or_changes_nothing(tmp_path):
    def read(path):
        with archive.checked(path) as backup:
            return backup.manifest, list(backup.rows("league_entry"))

    rng, path, refused, wanted = Random(1), tmp_path / "bad.zip", 0, read(GOOD)
    for _ in range(100):
        damaged = bytearray(GOOD.read_bytes())
        damaged[rng.randrange(len(damaged))] ^= 1 << rng.randrange(8)
        path.write_bytes(damaged)
        try:
            assert read(path) == wanted
        except Refused:
            refused += 1
    assert refused > 50


def test_data_stays_as_it_was_unless_a_restore_is_asked_for_and_succeeds(
    transactional_db, data_dir, tmp_path
):
    Club("In use")
    take(tmp_path / "before.zip")
    with pytest.raises(Refused, match="Add --replace"):
        restore(GOOD)

    # With no teams, the rows that name one are found wanting only after everything is loaded.
    checksums = json.loads(ZipFile(GOOD).read("manifest.json"))["checksums"]
    checksums[TEAMS] = hashlib.sha256().hexdigest()
    unsound = altered(tmp_path / "unsound.zip", files={TEAMS: ""}, checksums=checksums)
    with pytest.raises(Refused, match="nothing was restored"):
        restore(unsound, replace=True)

    take(tmp_path / "after.zip")
    assert tables_in(tmp_path / "after.zip") == tables_in(tmp_path / "before.zip")
    assert [each.name for each in data_dir.iterdir()] == ["backups"]


def test_replacing_keeps_what_it_replaces_and_leaves_the_hosts_own_key_alone(
    transactional_db, data_dir, settings, monkeypatch
):
    settings.SECRET_KEY = "the host's own key"
    monkeypatch.setenv("BEERMAT_SECRET_KEY", settings.SECRET_KEY)
    Club("In use")

    call_command("restore", str(GOOD), "--replace", stdout=(said := StringIO()))

    (kept,) = data_dir.glob("backups/before-restore-*.zip")
    assert tables_in(kept)["league_league"][0]["name"] == "In use"
    assert {each.name for each in League.objects.all()} == {"Fixture League", "Second League"}
    assert str(kept) in said.getvalue()
    assert "must sign in again" in said.getvalue()
    assert not (data_dir / "secret-key").exists()


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "beermat.sqlite3", isolation_level=None)) as theirs:
        theirs.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        theirs.execute("INSERT INTO django_migrations VALUES (1, 'shop', '0001', '2026-01-01')")
        assert "another program's" in Install(tmp_path).run("restore", GOOD, status=1)
        assert theirs.execute("SELECT app FROM django_migrations").fetchall() == [("shop",)]


def test_a_database_is_private_even_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    Install(tmp_path).run("restore", GOOD)
    assert (tmp_path / "beermat.sqlite3").stat().st_mode & 0o777 == 0o600
