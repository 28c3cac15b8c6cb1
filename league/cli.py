"""`beermat X` and `python manage.py X`."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from league.runtime.data_folder import default_data_dir

NEED_NO_DATA = {"score", "referee", "draw", "help", "version"}
NEED_EXISTING_DATA = {"backup", "verify"}


def main() -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    os.umask(0o077)  # The database holds private links, and its folder may be open to all.
    try:
        _choose_data_dir(sys.argv[1:])
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        sys.exit(f"Beermat can't use its database: {error}")
    except ImproperlyConfigured as error:
        sys.exit(f"Beermat's settings are wrong: {error}")
    except BrokenPipeError:
        # The reader has had enough, as in `beermat draw … | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"Beermat can't use {error.filename or 'a file'}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _choose_data_dir(arguments: list[str]) -> None:
    """Settings are read before a command parses its flags, so these two are looked at early."""
    if not arguments or arguments[0] in NEED_NO_DATA or {"-h", "--help"} & set(arguments):
        return
    parser = ArgumentParser(prog="beermat", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    parser.add_argument("--demo", action="store_true")
    early, _ = parser.parse_known_args(arguments)
    chosen = early.data_dir or os.environ.get("BEERMAT_DATA_DIR") or default_data_dir(early.demo)
    data_dir = Path(chosen).expanduser().resolve()
    if arguments[0] not in NEED_EXISTING_DATA:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.environ["BEERMAT_DATA_DIR"] = str(data_dir)
