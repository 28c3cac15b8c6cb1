from itertools import chain, combinations, groupby

import pytest

from scoring.problems import Refused
from scoring.tournament.round_robin import round_robin

SIZES = range(2, 41)


def pattern(rounds, team):
    return tuple(team == match[0] for match in chain(*rounds) if team in match)


def runs(rounds, size):
    return [len(list(run)) for team in range(size) for _, run in groupby(pattern(rounds, team))]


@pytest.mark.parametrize("size", SIZES)
def test_everyone_meets_once_in_the_fewest_rounds(size):
    rounds = round_robin(size)
    assert len(rounds) == (size if size % 2 else size - 1)
    assert sorted(tuple(sorted(m)) for m in chain(*rounds)) == list(combinations(range(size), 2))
    assert all(len(set(chain(*matches))) == size // 2 * 2 for matches in rounds)


@pytest.mark.parametrize("size", [2, 3, 9, 12])
def test_each_half_mirrors_the_one_before(size):
    half = round_robin(size)
    mirror = [[(away, home) for home, away in matches] for matches in half]
    assert round_robin(size, 3) == half + mirror + half


@pytest.mark.parametrize("size", SIZES)
def test_breaks_are_the_fewest_possible(size):
    breaks = [sum(run - 1 for run in runs(round_robin(size, halves), size)) for halves in (1, 2)]
    assert breaks == ([0, size] if size % 2 else [size - 2, 3 * size - 6])


@pytest.mark.parametrize("size", range(5, 41))
def test_nobody_is_at_home_or_away_three_times_running(size):
    assert max(runs(round_robin(size, 4), size)) == 2


@pytest.mark.parametrize("size", SIZES[::2])
def test_every_team_has_an_exact_opposite(size):
    patterns = {pattern(round_robin(size, 2), team) for team in range(size)}
    assert len(patterns) == size
    assert {tuple(not at_home for at_home in each) for each in patterns} == patterns


def test_twelve_teams_have_five_or_six_home_matches_in_each_half():
    rounds = round_robin(12, 2)
    halves = rounds[:11], rounds[11:]
    assert {sum(pattern(half, team)) for half in halves for team in range(12)} == {5, 6}


@pytest.mark.parametrize(
    ("size", "meetings", "cause"), [(1, 1, "at least 2 entrants"), (4, 0, "at least once")]
)
def test_an_impossible_round_robin_is_refused(size, meetings, cause):
    with pytest.raises(Refused, match=cause):
        round_robin(size, meetings)
