"""Draws a league of Spades for phones to play, and prints its links as JSON.

Run with an install's settings: python -m harness.seed DIVISIONS TABLES_IN_EACH GAMES_AT_EACH
"""

import json
import os
import sys
from typing import Any

import django

TEAMS = 20  # A division of 190 matches.


def seed(divisions: int, tables: int, games: int) -> list[dict[str, Any]]:
    from harness.club import Club, matches_of
    from league import snapshots
    from league.services.people import links

    club, made = Club("County League"), []
    for division in range(1, divisions + 1):
        names = [f"Team {division}-{number}" for number in range(1, TEAMS + 1)]
        competition = club.drawn(names, name=f"Division {division}")
        snapshots.refresh(competition.pk)
        matches = matches_of(competition)[: tables * games]
        link_of = links.for_matches(club.league, matches)
        fixtures = [
            {"id": each.pk, "token": link_of[each.pk].token, "sides": each.names}
            for each in matches
        ]
        made.append(
            {
                "standings": competition.get_absolute_url(),
                "tables": [fixtures[table::tables] for table in range(tables)],
            }
        )
    return made


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    django.setup()
    print(json.dumps(seed(*map(int, sys.argv[1:]))))
