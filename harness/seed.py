"""Draws a league of Spades for phones to play, and prints its links as JSON.

Run with an install's settings: python -m harness.seed DIVISIONS TABLES_IN_EACH GAMES_AT_EACH
With `captains` for its arguments, it draws one whose captains take mail, and prints a token.
"""

import json
import os
import sys
from typing import Any

import django

TEAMS = 20  # A division of 190 matches.
PAST_SEASONS = 34  # Empty, for a secretary to import into.


def seed(divisions: int, tables: int, games: int) -> list[dict[str, Any]]:
    from harness.club import Club, matches_of
    from league import snapshots
    from league.services.people import links

    club, made = Club("Hands League"), []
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


def seed_captains() -> list[Any]:
    from harness.club import Club, matches_of
    from league.services.people import tokens
    from league.services.seasons import seasons

    club = Club("Mailed League")
    division = club.drawn([f"Team {number}: Captain {number}" for number in range(2 * TEAMS)])
    address = club.name_captains()
    return [
        tokens.issue(club.league.organisers.get(), "The secretary"),
        f"/api/v1/leagues/{club.league.slug}/",
        [
            (each.pk, str(each), each.names, [address[name] for name in each.names])
            for each in matches_of(division)
        ],
        [seasons.add_earlier(club.actor, club.league, f"Past {n}").pk for n in range(PAST_SEASONS)],
    ]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    django.setup()
    given = sys.argv[1:]
    print(json.dumps(seed_captains() if given == ["captains"] else seed(*map(int, given))))
