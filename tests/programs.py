"""Real programs for the tests and benchmarks: found, started on loopback, and stopped again."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest


def need(program):
    """The program's path. Without it a test is skipped, or under CI fails."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
    if found := (str(debian[-1]) if debian else shutil.which(program)):
        return found
    reason = f"{program} is not installed"
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


@contextmanager
def postgresql():
    """A throwaway server, as a DATABASE_URL."""
    initdb, pg_ctl, port = need("initdb"), need("pg_ctl"), free_port()
    with tempfile.TemporaryDirectory(prefix="beermat-postgresql-") as folder:
        # PostgreSQL refuses to run as root.
        user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None
        if user is not None:
            os.chown(folder, user, -1)

        def run(*command):
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(
            initdb,
            "-D",
            "data",
            "-U",
            "beermat",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        run(pg_ctl, "-D", "data", "-o", options, "-l", "log", "-w", "start")
        try:
            yield f"postgresql://beermat@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "-D", "data", "-m", "immediate", "stop")
