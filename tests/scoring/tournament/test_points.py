import json
from fractions import Fraction

import pytest

from scoring.problems import Refused
from scoring.tournament.points import SCHEMES, Points, Result, SideResult, award, show, total

HALF = Fraction(1, 2)


def table(*places, **columns):
    sides = (
        SideResult((side,), place, **{name: column[side] for name, column in columns.items()})
        for side, place in enumerate(places)
    )
    return Result(1, tuple(sides))


@pytest.mark.parametrize(
    ("scheme", "result", "expected"),
    [
        ("two_for_a_win", table(1, 2), (2, 0)),
        ("two_for_a_win", table(1, 1, 3), (1, 1, 0)),
        ("three_for_a_win", table(2, 1), (0, 3)),
        ("three_for_a_win", table(1, 1), (1, 1)),
        ("win_and_half_per_game", table(1, 2, games=(8, 7)), (6, 3 + HALF)),
        ("tables_and_match", table(1, 2, tables=(3, 0)), (5, 0)),
        ("tables_and_match", table(1, 2, tables=(2, 1)), (4, 1)),
        ("narrow_loss", table(1, 2, games=(5, 4)), (3, 1)),
        ("narrow_loss", table(1, 2, games=(6, 3)), (3, 0)),
        ("narrow_loss", table(1, 2, games=(0, 0)), (3, 0)),
        ("per_game", table(1, 2, games=(5, 4)), (5, 4)),
        ("by_place", table(1, 2, 3, 4, 5), (5, 3, 2, 1, 0)),
        ("by_place", table(1, 1, 1, 4, 4), (*[Fraction(10, 3)] * 3, HALF, HALF)),
        ("by_score", table(1, 2, 3, score=(7, -2, -5)), (7, -2, -5)),
        ("by_score", table(1, 2), (0, 0)),
        ("wins", table(1, 2), (1, 0)),
    ],
)
def test_each_scheme_gives_its_worked_figures(scheme, result, expected):
    assert award(SCHEMES[scheme].points, result) == expected


def test_a_side_that_did_not_turn_up_gets_no_points_of_any_kind():
    generous = Points(loss=Fraction(1), narrow_loss=Fraction(1), per_game=Fraction(1))
    assert award(generous, table(1, None, games=(5, 4))) == (7, 0)
    assert award(generous, table(None, None)) == (0, 0)


def test_a_bye_is_worth_a_win_and_first_place():
    bye = Result(1, (SideResult((1,), None),), bye=True)
    assert award(Points(by_place=(Fraction(5), Fraction(3))), bye) == (7,)


@pytest.mark.parametrize(
    ("sides", "bye", "message"),
    [
        ((SideResult((1, 2), 1), SideResult((2, 3), 2)), False, "seated twice"),
        ((SideResult((1,), 1), SideResult((2,), 2)), True, "exactly one side"),
        ((SideResult((1,), 0), SideResult((2,), 1)), False, "count from 1"),
    ],
)
def test_an_impossible_result_is_refused(sides, bye, message):
    with pytest.raises(Refused, match=message):
        Result(1, sides, bye)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_scheme_survives_being_stored(scheme):
    points = SCHEMES[scheme].points
    assert Points.from_json(json.loads(json.dumps(points.as_json()))) == points


def test_stored_points_may_be_partial_and_decimal():
    assert Points.from_json({"win": 3, "per_game": "0.5"}) == Points(Fraction(3), per_game=HALF)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"wins": "2"}, "no part called wins"),
        ({"win": "two"}, "not a number"),
        ({"win": "1/0"}, "not a number"),
        ({"win": True}, "not a number"),
        ({"by_place": "531"}, "must be a list"),
        ({"by_place": [None]}, "not a number"),
    ],
)
def test_unreadable_points_are_refused(data, message):
    with pytest.raises(Refused, match=message):
        Points.from_json(data)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        (Points(per_game=HALF), "2 for a win, 1 for a draw and ½ for each game won."),
        (SCHEMES["per_game"].points, "1 for each game won."),
        (
            SCHEMES["by_place"].points,
            "5, 3, 2, 1 by place from first down (level places share their points).",
        ),
        (Points(Fraction(0), Fraction(0)), "No points are given."),
    ],
)
def test_a_scheme_describes_itself(points, words):
    assert points.describe() == words


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("0", "0"),
        ("3", "3"),
        ("100", "100"),
        ("7/2", "3½"),
        ("7/3", "2⅓"),
        ("3/4", "¾"),
        ("-3/2", "−1½"),
        ("-4", "−4"),
        ("11/10", "1.1"),
        ("-22/7", "−3.14"),
        ("-1/1000", "0"),
    ],
)
def test_figures_print_as_on_a_league_table(value, shown):
    assert show(Fraction(value)) == shown


def test_a_total_is_exact():
    assert total([Fraction(1, 10)] * 10 + [Fraction(1, 3), Fraction(-1, 4)]) == Fraction(13, 12)
    assert total([]) == 0
