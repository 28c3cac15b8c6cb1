"""The production server's command line."""

import sys
from contextlib import suppress
from pathlib import Path

MOST_CONNECTIONS = 12_000


def server_command(host: str, workers: int, application: str = "league.asgi") -> list[str]:
    """All but `--port`."""
    return [
        *(sys.executable, "-m", "league.runtime.launch", f"{application}:application"),
        *("--interface", "asgi", "--no-ws", "--host", host, "--workers", str(workers)),
        *("--backpressure", str(MOST_CONNECTIONS), "--backlog", "4096"),
        *("--respawn-failed-workers", "--workers-kill-timeout", "5", "--log-level", "error"),
        *("--working-dir", str(Path(__file__).resolve().parents[2])),
    ]


def allow_connections() -> int:
    """Raise the limit on open files, often 256 or 1,024. Returns how many connections fit."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, MOST_CONNECTIONS)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return min(resource.getrlimit(resource.RLIMIT_NOFILE)[0], MOST_CONNECTIONS)
