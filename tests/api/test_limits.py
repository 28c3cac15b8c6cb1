"""Past a limit, the answer is quick and short."""

import pytest

from harness.club import refused
from league.models import Match
from league.services import draws


def test_a_list_that_is_too_long_gets_one_problem_and_its_items_are_not_read(club, organiser):
    path = f"matches/{club.match().pk}/games/"
    assert organiser.refused("POST", path, {"games": [{}] * 200_000}) == [("games", "max_length")]


@pytest.mark.parametrize("groups", [1, 2])
def test_a_draw_of_too_many_matches_is_refused(club, organiser, groups):
    made = club.competition([f"Team {n}" for n in range(90)], groups=groups, meetings=12)
    if made.division:
        path = f"seasons/{club.season.pk}/draw/"
        assert organiser.refused("POST", path, {"meetings": 12}) == [("", "too_many")]
    else:
        with refused("too_many", naming="23,760"):
            draws.draw(club.actor, made)
    assert not Match.objects.exists()
