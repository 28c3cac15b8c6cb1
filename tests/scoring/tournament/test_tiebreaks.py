import pytest

from scoring.tournament.points import Points, Result, SideResult
from scoring.tournament.standings import TableRules, standings


def beat(winner, loser, games=(0, 0), score=(None, None)):
    first = SideResult((winner,), 1, games[0], score=score[0])
    return Result(1, (first, SideResult((loser,), 2, games[1], score=score[1])))


def drew(one, other):
    return Result(1, (SideResult((one,), 1), SideResult((other,), 1)))


def ranked(entrants, results, *tie_breaks):
    return standings(entrants, results, TableRules(Points(), tie_breaks))


@pytest.mark.parametrize(
    ("key", "leader", "reason"),
    [
        ("games_won", 1, "games won (6)"),
        ("games_difference", 2, "games difference (4)"),
        ("score", 1, "total score (500)"),
        ("score_difference", 2, "score difference (350)"),
    ],
)
def test_each_figure_picks_its_own_leader_and_says_so(key, leader, reason):
    results = [beat(1, 8, (6, 5), (500, 490)), beat(2, 9, (4, 0), (300, -50))]
    top = ranked([1, 2], results, key)[0]
    assert (top.entrant, top.split_by) == (leader, key)
    assert top.why == f"Level on 2 points; placed by {reason}."


def test_wins_put_a_win_above_two_draws():
    rows = ranked([1, 2], [drew(1, 8), drew(1, 9), beat(2, 8), beat(9, 2)], "wins")
    assert [row.entrant for row in rows] == [2, 1]


def test_buchholz_favours_the_harder_draw_even_if_that_opponent_has_left():
    rows = ranked([1, 2], [beat(1, 8), beat(2, 9), beat(9, 8), drew(9, 7)], "buchholz")
    assert [(row.entrant, row.buchholz) for row in rows] == [(2, 3), (1, 0)]


def test_head_to_head_ignores_matches_outside_the_tied_group():
    rows = ranked([1, 2], [beat(2, 1), beat(1, 9), beat(9, 2)], "head_to_head")
    assert [(row.entrant, row.why[-4:]) for row in rows] == [(2, "(2)."), (1, "(0).")]


def test_head_to_head_is_taken_again_within_each_smaller_group():
    among = [beat(2, 1), beat(1, 3), beat(1, 4), beat(2, 4), beat(3, 2), beat(4, 3)]
    rows = ranked([1, 2, 3, 4], [*among, beat(3, 9), beat(4, 9)], "head_to_head")
    assert {row.points for row in rows} == {4}
    assert [(row.entrant, row.place) for row in rows] == [(2, 1), (1, 2), (4, 3), (3, 4)]


def test_a_circle_of_wins_passes_to_the_next_tie_break():
    results = [beat(1, 2, (5, 4)), beat(2, 3, (9, 0)), beat(3, 1, (6, 3))]
    rows = ranked([1, 2, 3], results, "head_to_head", "games_won")
    assert [row.entrant for row in rows] == [2, 1, 3]
    assert {row.split_by for row in rows} == {"games_won"}


def test_partners_have_not_met_head_to_head():
    together = Result(1, (SideResult((1, 2), 1), SideResult((8, 9), 2)))
    rows = ranked([1, 2], [together, beat(2, 1), beat(1, 9)], "head_to_head")
    assert rows[0].why == "Level on 4 points; placed by head to head (2)."
