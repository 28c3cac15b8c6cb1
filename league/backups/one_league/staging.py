"""Opens a file in a throwaway database, in a process of its own, and checks it there.

So a file from an older release goes through the same migrations as an old database, and one that
is damaged or hostile never touches this install's.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory

from django.conf import settings

from league.backups import archive, restoring
from league.backups.archive import BACKUP, LEAGUE_FILE, Backup, Kind
from scoring.problems import Refused

MOST_MINUTES = 30
OWN_SETTINGS = ("BEERMAT_", "CELERY_", "DATABASE_URL", "EMAIL_URL")


@contextmanager
def staged(path: Path, slug: str, meanwhile: Callable[[], None]) -> Iterator[Backup]:
    """The league in a league's file, or the one with this slug in a backup, as of this release."""
    kind = BACKUP if slug else LEAGUE_FILE
    with archive.checked(path, kind) as given:  # Most faults are found quickly, here.
        restoring.schema_of(path, given.manifest, is_whole=kind is BACKUP)
    with TemporaryDirectory(prefix=".staging-", dir=settings.DATA_DIR) as folder:
        _run(path.resolve(), slug, ready := Path(folder) / "league.zip", meanwhile)
        with archive.opened(ready, LEAGUE_FILE) as league:
            yield league


def _run(path: Path, slug: str, ready: Path, meanwhile: Callable[[], None]) -> None:
    environment = {name: e for name, e in os.environ.items() if not name.startswith(OWN_SETTINGS)}
    environment["BEERMAT_DATA_DIR"] = str(ready.parent)
    environment["DJANGO_SETTINGS_MODULE"] = "league.settings"
    command = [sys.executable, "-m", "league.management.stage_league", str(path), slug, str(ready)]
    with Popen(
        command, env=environment, cwd=settings.PACKAGE_DIR.parent, stdout=PIPE, stderr=PIPE
    ) as checker:
        for _ in range(MOST_MINUTES * 60):
            meanwhile()
            with suppress(TimeoutExpired):
                refusal, errors = checker.communicate(timeout=1)
                break
        else:
            checker.kill()
            message = f"{path} could not be checked in {MOST_MINUTES} minutes."
            raise Refused.because(message, code="too_large")
    if checker.returncode:
        last = errors.decode(errors="replace").strip().rpartition("\n")[2][:300]
        why, code = json.loads(refusal or "null") or (f"{path} is damaged: {last}", "damaged")
        raise Refused.because(why, code=code)


def load_into_an_empty_database(path: Path, kind: Kind) -> None:
    with archive.opened(path, kind) as given:
        schema = restoring.schema_of(path, given.manifest, is_whole=kind is BACKUP)
        restoring.load(path, given, schema)
    restoring.migrate_forward()
