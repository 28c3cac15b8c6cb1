"""The production server's command line."""

import sys
from pathlib import Path


def server_command(host: str, workers: int, application: str = "league.wsgi") -> list[str]:
    """All but `--port`."""
    return [
        *(sys.executable, "-m", "granian", f"{application}:application"),
        *("--interface", "wsgi", "--no-ws", "--host", host, "--workers", str(workers)),
        *("--blocking-threads", "4", "--backpressure", "4096", "--backlog", "4096"),
        *("--respawn-failed-workers", "--workers-kill-timeout", "5", "--log-level", "error"),
        *("--working-dir", str(Path(__file__).resolve().parents[2])),
    ]
