"""The backups that Beermat takes unasked, in the data folder."""

import time
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from league.backups import archive, keys
from league.backups.database import schema_lock
from league.backups.files import UNFINISHED
from league.backups.schema import Schema
from league.backups.taking import take
from scoring.problems import Refused

DAILIES_KEPT = 14
A_DAY = 24 * 60 * 60


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def take_daily(*, is_another_try: bool = False) -> Path:
    """Today's, having read it back. Another try keeps the last one's file, if that is whole."""
    today = folder() / f"daily-{timezone.now():%Y-%m-%d}.zip"
    if today.exists() and not is_another_try:  # It is a wrong clock's, or a former database's.
        today.replace(folder() / f"set-aside-{timezone.now():%Y-%m-%d-%H%M%S}.zip")
    try:
        _read_back(today)
    except (FileNotFoundError, Refused):
        _read_back(_take(today, overwrite=True))
    dailies = [each.name for each in folder().glob("daily-????-??-??.zip")]
    for name in dailies_to_forget(dailies, today.stem):
        (folder() / name).unlink(missing_ok=True)
    for draft in folder().glob(f".*{UNFINISHED}"):
        if draft.stat().st_mtime < time.time() - A_DAY:  # Its writer was killed.
            draft.unlink(missing_ok=True)
    return today


def dailies_to_forget(names: Iterable[str], today: str) -> list[str]:
    """One that is dated after today was taken by a clock that had gone ahead, and is left."""
    return sorted((each for each in names if each < today), reverse=True)[DAILIES_KEPT - 1 :]


def _read_back(path: Path) -> None:
    """Every byte against its checksum, and each table's first row as JSON."""
    with archive.checked(path) as backup:
        for table in backup.manifest.columns:
            next(backup.rows(table), None)


def take_before_restore() -> Path:
    return _take(folder() / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S}.zip", overwrite=False)


def migrate_with_a_backup() -> None:
    """Create the database, or bring it up to date having first kept it as it was."""
    keys.remove_drafts()
    with schema_lock():
        schema = Schema.of_database()
        if not schema.is_behind:
            return
        if not schema.migrations:
            with Schema.at({}).new_tables():
                pass
        elif schema.holds_data():
            # One name a day, so that a server restarting on a failed migration can't fill the disk.
            name = f"before-upgrade-{timezone.now():%Y-%m-%d}-{schema.newest['league']}.zip"
            _take(folder() / name, overwrite=True)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _take(path: Path, *, overwrite: bool) -> Path:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    take(path, overwrite=overwrite)
    return path
