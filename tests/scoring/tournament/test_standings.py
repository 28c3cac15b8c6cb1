from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from scoring.problems import Refused
from scoring.tournament.points import SCHEMES, Points, Result, SideResult
from scoring.tournament.standings import TableRules, standings
from scoring.tournament.tiebreaks import TIE_BREAKS

A, B, C, D = 1, 2, 3, 4
PLAIN = TableRules(Points(), ())


def match(home, away, home_games, away_games, round=1):
    first = SideResult((home,), 1 + (home_games < away_games), home_games)
    return Result(round, (first, SideResult((away,), 1 + (away_games < home_games), away_games)))


def by_entrant(*args, **kwargs):
    return {row.entrant: row for row in standings(*args, **kwargs)}


def test_thirteen_points_rank_above_nine():
    rules = TableRules(SCHEMES["per_game"].points, ())
    rows = standings([A, B], [match(A, B, 9, 13)], rules)
    assert [(row.entrant, row.points, row.why) for row in rows] == [(B, 13, ""), (A, 9, "")]


def test_a_three_way_tie_goes_by_games_won_then_head_to_head_in_any_input_order():
    results = [match(A, B, 5, 4), match(B, C, 6, 3), match(C, A, 7, 2)]
    results += [match(team, D, 5, 4) for team in (A, B, C)]
    rules = TableRules(Points(), ("games_won", "head_to_head"))
    for seed, entrants in enumerate(permutations([A, B, C, D])):
        rows = standings(entrants, Random(seed).sample(results, 6), rules)
        assert [(row.entrant, row.split_by) for row in rows] == [
            (B, "head_to_head"),
            (C, "head_to_head"),
            (A, "games_won"),
            (D, None),
        ]
        assert rows[2].why == "Level on 4 points; placed by games won (12)."


def test_a_row_adds_up_its_results_with_form_in_round_order():
    results = [match(A, B, 2, 7, round=3), match(A, C, 5, 4, round=1), match(D, A, 4, 4, round=2)]
    row = by_entrant([A, B, C, D], results, PLAIN)[A]
    assert (row.played, row.won, row.drawn, row.lost, row.points) == (3, 1, 1, 1, 3)
    assert (row.games_for, row.games_against, row.form) == (11, 15, ("W", "D", "L"))


@pytest.mark.parametrize(("dense", "places"), [(False, [1, 1, 3]), (True, [1, 1, 2])])
def test_level_entrants_share_a_place(dense, places):
    rows = standings([C, B, A], [match(A, B, 4, 4)], TableRules(Points(), ("wins",), dense=dense))
    assert [row.place for row in rows] == places
    assert [row.shared for row in rows] == [True, True, False]
    assert rows[0].why == "Level on 1 point; the place is shared."


@pytest.mark.parametrize(
    ("resort", "lots", "order", "split_by", "reason"),
    [
        ("lot", {A: 2, B: 1}, [(B, 1), (A, 2)], "lot", "placed by lot"),
        ("lot", {}, [(A, 1), (B, 1)], None, "lots are still to be drawn"),
        ("play_off", {A: 2, B: 1}, [(B, 1), (A, 2)], "play_off", "placed by a play-off"),
        ("play_off", {B: 1}, [(A, 1), (B, 1)], None, "a play-off is due"),
        ("share", {A: 2, B: 1}, [(A, 1), (B, 1)], None, "the place is shared"),
    ],
)
def test_the_last_resort_needs_a_ruling_on_everyone_tied(resort, lots, order, split_by, reason):
    rows = standings([A, B], [], TableRules(Points(), (), resort), lots=lots)
    assert [(row.entrant, row.place) for row in rows] == order
    assert (rows[0].split_by, rows[0].why) == (split_by, f"Level on 0 points; {reason}.")


def test_docked_points_move_a_team_but_not_its_opponents_buchholz():
    rows = standings([A, B], [match(A, B, 5, 4)], PLAIN, adjustments={A: Fraction(-5, 2)})
    assert [row.entrant for row in rows] == [B, A]
    assert (rows[1].points, rows[1].adjustment) == (Fraction(-1, 2), Fraction(-5, 2))
    assert rows[0].buchholz == 2


def test_a_double_walkover_is_played_and_lost_by_both():
    result = Result(1, (SideResult((A,), None), SideResult((B,), None)))
    rows = standings([A, B], [result], TableRules(Points(loss=Fraction(1)), ()))
    assert [(row.played, row.lost, row.points) for row in rows] == [(1, 1, 0)] * 2


def test_a_bye_is_a_win_against_nobody():
    [row] = standings([A], [Result(1, (SideResult((A,), 1),), bye=True)], PLAIN)
    assert (row.won, row.points, row.games_against, row.buchholz) == (1, 2, 0, 0)


def test_an_unknown_score_adds_nothing_for_or_against():
    result = Result(1, (SideResult((A,), 1, score=500), SideResult((B,), None)))
    rows = standings([A, B], [result], PLAIN)
    assert [(row.score_for, row.score_against) for row in rows] == [(500, 0), (0, 0)]


def test_opponents_keep_their_results_against_someone_who_has_left():
    rows = standings([A], [match(A, B, 6, 3)], PLAIN)
    assert [(row.entrant, row.points, row.games_against) for row in rows] == [(A, 2, 3)]


def test_both_partners_get_their_sides_result():
    result = Result(1, (SideResult((A, C), 1, score=300), SideResult((B, D), 2, score=-40)))
    rows = standings([A, B, C, D], [result], PLAIN)
    assert [(row.entrant, row.score_against) for row in rows] == [
        (A, -40),
        (C, -40),
        (B, 300),
        (D, 300),
    ]


def test_at_a_bigger_table_the_figures_against_are_the_best_of_the_rest():
    sides = (SideResult((A,), 1, 3, 0, 9), SideResult((B,), 2, 2, 0, -2))
    rows = standings([A, B, C], [Result(1, (*sides, SideResult((C,), 3, 0, 0, -7)))], PLAIN)
    assert [(row.games_against, row.score_against) for row in rows] == [(2, -2), (3, 9), (3, 9)]


def test_only_the_best_rounds_count_and_a_round_is_all_its_results():
    results = [match(A, C, 5, 0, 1), match(A, C, 1, 0, 2), match(A, D, 1, 0, 2)]
    results += [match(A, C, 3, 0, 3), match(A, D, 3, 0, 3), match(B, C, 9, 0, 4)]
    rows = by_entrant([A, B], results, TableRules(SCHEMES["per_game"].points, (), best_of_rounds=2))
    assert (rows[A].points, rows[A].dropped, rows[A].played) == (11, 2, 5)
    assert (rows[B].points, rows[B].dropped) == (9, 0)


@pytest.mark.parametrize("seed", range(30))
def test_the_table_is_the_same_for_any_input_order(seed):
    random = Random(seed)
    teams = list(range(8))
    results = [
        match(*random.sample(teams, 2), *random.choices(range(3), k=2), random.randint(1, 4))
        for _ in range(16)
    ]
    tie_breaks = tuple(random.sample(list(TIE_BREAKS), 3))
    rules = TableRules(Points(), tie_breaks, best_of_rounds=random.choice([None, 2]))
    shuffled = standings(random.sample(teams, 8), random.sample(results, 16), rules)
    assert shuffled == standings(teams, results, rules)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"tie_breaks": ("goals",)}, "no tie-break called goals"),
        ({"tie_breaks": (), "last_resort": "toss"}, "last resort"),
        ({"tie_breaks": (), "best_of_rounds": 0}, "At least one round"),
    ],
)
def test_impossible_rules_are_refused(rules, message):
    with pytest.raises(Refused, match=message):
        TableRules(Points(), **rules)
