"""What each piece of `league.db.statements` saves. Run with: python -m benchmarks.statements

In one process, each piece in turn is swapped for the plain ORM for one mid-game hand.
"""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from statistics import median
from typing import Any
from unittest.mock import patch

import django

from harness.install import Install

TEAMS, HANDS_TO_A_GAME = 12, 6
HAND = {"bids": [7, 6], "tricks": [7, 6]}
AS_IT_IS = "As it is"


def swaps() -> dict[str, Callable[[], AbstractContextManager[Any]]]:
    from django.db import connection

    from league.db import statements
    from league.db.bulk import create_with_ids

    def read(query: statements.Read[Any], *keys: statements.Key) -> list[Any]:
        return list(query._build(*keys))

    def update(row: Any, *names: str) -> None:
        row.save(update_fields=names)

    def run(sql: str, parameters: Sequence[Any]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(cursor.fetchall()) if cursor.description else []

    return {
        AS_IT_IS: nullcontext,
        "Compiled reads": lambda: patch.object(statements.Read, "__call__", read),
        "Compiled inserts": lambda: patch.object(statements, "insert", create_with_ids),
        "Compiled updates": lambda: patch.object(statements, "update", update),
        "Parameters bound on the server": lambda: patch.object(statements, "run", run),
    }


def measure() -> None:
    from django.test.utils import setup_test_environment

    from harness.club import Club, Phone, matches_of

    setup_test_environment()
    division = Club().drawn([f"Team {number}" for number in range(TEAMS)], meetings=2)
    pieces, times = list(swaps().items()), defaultdict(list)
    for number, match in enumerate(matches_of(division)):
        phone = Phone(match)
        phone.play(HAND)
        for turn in range(number, number + HANDS_TO_A_GAME - 1):
            name, swap = pieces[turn % len(pieces)]
            with swap():
                began = time.perf_counter()
                phone.play(HAND)
                times[name].append(time.perf_counter() - began)
    ours = median(times.pop(AS_IT_IS))
    for name, each in times.items():
        print(f"  {name:32} saves {1 - ours / median(each):4.0%}, over {len(each)} hands")


def main() -> None:
    for database in ("sqlite", "postgresql"):
        with Install() as install:
            if database == "postgresql":
                install.start_postgresql()
            install.serve()
            done = install.run(sys.executable, "-m", "benchmarks.statements", "--inside")
            if done.returncode:
                raise RuntimeError(done.stderr)
            print(f"{database}:\n{done.stdout}", end="")


if __name__ == "__main__":
    if sys.argv[1:] == ["--inside"]:
        os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
        django.setup()
        measure()
    else:
        main()
