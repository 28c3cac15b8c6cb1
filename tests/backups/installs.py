"""Installs in folders of their own, driven by the real commands."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[2]
RELEASES = sorted((Path(__file__).parent / "releases").iterdir())


class Install:
    def __init__(self, folder, **variables):
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        self.environment = {
            **inherited,
            "BEERMAT_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "league.settings",
            **variables,
        }

    def unpack(self, release):
        """Take over a release's database, and the secret key that went with it."""
        self.folder.mkdir()
        database = gzip.decompress((release / "beermat.sqlite3.gz").read_bytes())
        (self.folder / "beermat.sqlite3").write_bytes(database)
        with ZipFile(release / "backup.zip") as backup:
            backup.extract("secret-key", self.folder)
        return self

    def start(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.Popen(command, cwd=ROOT, env=self.environment, **pipes)

    def python(self, *arguments, status=0):
        process = self.start(*arguments)
        output, errors = process.communicate(timeout=300)
        assert process.returncode == status, output + errors
        assert "Traceback" not in errors
        return errors if status else output

    def run(self, *arguments, status=0):
        return self.python("manage.py", *arguments, "--data-dir", self.folder, status=status)

    def check_against(self, release):
        """Upgrade and verify it, and see that people find there what the release left."""
        expected = release / "expected.json"
        seen = self.python("-m", "tests.backups.visit", expected)
        assert json.loads(seen) == json.loads(expected.read_text())["seen"]


def tables_in(backup):
    with ZipFile(backup) as archive:
        return {
            Path(name).stem: [json.loads(line) for line in archive.read(name).splitlines()]
            for name in archive.namelist()
            if name.startswith("tables/")
        }
