"""The daily backup is taken once, copied, read back, and never fails in silence."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.test import Client
from django.utils import timezone

from harness.club import Club
from harness.html_forms import open_form
from harness.programs import s3_server
from league import tasks
from league.backups import automatic, rows
from league.models import Install
from league.runtime import task_runner
from league.services.hosting.daily_backup import take_if_due
from tests.backups import installs
from tests.threads import at_once
from tests.web.pages import text_of

pytestmark = pytest.mark.usefixtures("data_dir")


def test_of_several_processes_only_one_takes_it(transactional_db, monkeypatch):
    Club()
    taken, take = [], automatic.take
    monkeypatch.setattr(automatic, "take", lambda *a, **k: taken.append(take(*a, **k)))
    at_once(4, lambda _: take_if_due())
    assert len(taken) == 1
    assert Install.current().backed_up_at


def test_a_failure_shows_everywhere_until_it_is_mended(
    transactional_db, settings, tmp_path, mailoutbox
):
    host, place = Club(administrator=True), tmp_path / "elsewhere"
    place.write_text("A file is in the folder's way.")
    settings.BACKUP_URL, settings.CAN_SEND_MAIL = place.as_uri(), True
    tasks.daily_backup()
    task_runner.finish()

    health = Client().get("/healthz").json()
    assert (health["status"], health["backups"]) == ("degraded", "failing")
    assert "not copied to" in text_of(host.client().get("/console/host/"))
    assert [(each.to, each.subject) for each in mailoutbox] == [
        ([host.owner.email], "Beermat's backup failed")
    ]

    place.unlink()
    open_form(host.client(), "/console/host/", "Try it again now").send()
    task_runner.finish()
    (copy,) = place.iterdir()
    assert (copy.read_bytes(), copy.stat().st_mode & 0o777) == (
        next(automatic.folder().iterdir()).read_bytes(),
        0o600,
    )
    assert Client().get("/healthz").json()["status"] == "ok"


def test_one_that_reads_back_wrongly_has_failed(club, monkeypatch):
    monkeypatch.setattr(rows, "lines_of", lambda model: [b"{"])
    tasks.daily_backup()
    assert (Install.current().backed_up_at, bool(Install.current().backup_problem)) == (None, True)


def test_one_that_was_killed_is_taken_again(club):
    Install.objects.create(pk=1, backup_begun_at=timezone.now())
    tasks.daily_backup()
    assert not automatic.folder().exists()
    Install.objects.update(backup_begun_at=timezone.now() - timedelta(hours=2))
    tasks.daily_backup()
    assert (len(list(automatic.folder().iterdir())), Install.current().backup_problem) == (1, "")


@pytest.mark.system
def test_it_is_copied_to_a_real_s3_server(club, settings, monkeypatch):
    import boto3

    with s3_server() as variables:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        bucket = boto3.resource("s3").create_bucket(Bucket="cards")
        ours = Install.objects.create(pk=1).uid.hex[:8]
        for day in range(1, 16):
            bucket.put_object(Key=f"beermat/daily-2020-01-{day:02}-{ours}-0.zip", Body=b"old")
        settings.BACKUP_URL = "s3://cards/beermat"
        tasks.daily_backup()
        *older, newest = bucket.objects.all()
        assert Install.current().backup_problem == ""
        assert (len(older), newest.get()["Body"].read()) == (
            13,
            next(automatic.folder().iterdir()).read_bytes(),
        )


KILLED_WHILE_LOADING = """
import os, sys, django
django.setup()
from pathlib import Path
from league.backups import restoring
restoring.migrate_forward = lambda: os._exit(0)
restoring.restore(Path(sys.argv[1]))
"""


def test_a_killed_restore_leaves_no_copy_of_the_key(tmp_path):
    backup = Path(__file__).with_name("releases") / "0.2/backup.zip"
    (folder := tmp_path / "new").mkdir()
    installs.Install(folder).python("-c", KILLED_WHILE_LOADING, backup)
    assert all(each.name.startswith("beermat.sqlite3") for each in folder.iterdir())
