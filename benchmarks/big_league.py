"""Makes the league that `benchmarks.hall` works in, and prints its addresses as JSON.

Run with an install's settings.
"""

import json
import os
from typing import Any

import django

ROLLOVER = {"deals": 2, "leftover": "carry"}
WON, SPOILED = {"result": "won", "side": 0}, {"result": "spoiled"}


def make() -> dict[str, Any]:
    from django.db import transaction

    from benchmarks.fill import play_a_division
    from harness.club import Club, matches_of
    from league import snapshots
    from league.models import Competition
    from league.services import draws
    from league.services.people import links, tokens
    from league.services.play import key_in
    from league.services.seasons import seasons
    from scoring.chain import Record

    club = Club("Big Hall")

    def drive(players: int, *, is_drawn: bool = True, **settings: Any) -> Competition:
        names = [f"Player Number {number}" for number in range(players)]
        how = club.drawn if is_drawn else club.competition
        made: Competition = how(names, "spoil_five", "tables", seats=5, rules=ROLLOVER, **settings)
        return made

    def in_round_ten(players: int) -> dict[str, Any]:
        """Every third table has left a pool standing, in every round."""
        night = drive(players, planned_rounds=10)
        for number in range(1, 10):
            with transaction.atomic():
                for match in matches_of(night, round__number=number):
                    hands = (WON, WON if match.number % 3 else SPOILED)
                    key_in.enter_games(club.actor, match, {(1, 1): Record(hands)})
            draws.draw_next_round(club.actor, night, number + 1)
        tables = links.for_matches(club.league, matches_of(night, round__number=10))
        return {
            "page": night.get_absolute_url(),
            "tables": [{"id": pk, "token": link.token} for pk, link in tables.items()],
        }

    def next_season_with_a_division(teams: int) -> int:
        club.season = seasons.start_next(club.actor, club.season, f"Season of {teams}")
        club.season.competitions.all().delete()
        club.competition([f"Team Number {number}" for number in range(teams)], division=1)
        return int(club.season.pk)

    play_a_division(club)
    door = drive(500)
    made = {
        "slug": club.league.slug,
        "season": club.season.pk,
        "token": tokens.issue(club.league.organisers.get(), "The benchmark"),
        "cookies": {name: each.value for name, each in club.client().cookies.items()},
        "large": in_round_ten(500),
        "small": in_round_ten(50),
        "door": door.pk,
        "at_the_door": list(door.entrants.order_by("lot").values_list("pk", flat=True)),
        "undrawn": {n: drive(500, is_drawn=False, planned_rounds=n).pk for n in (20, 200)},
        "long_tables": [drive(600).get_absolute_url() for _ in range(2)],
        "seasons": {teams: next_season_with_a_division(teams) for teams in (500, 141)},
        "empty_season": seasons.add_earlier(club.actor, club.league, "Past").pk,
    }
    snapshots.sweep()
    return made


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    django.setup()
    print(json.dumps(make()))
