"""Results that come with no hands."""

import pytest

from scoring.problems import Refused
from scoring.report import Report, check_report, read_report
from scoring.sheet import replay


def faults(game, totals, winners, opening_pool=0, **rules):
    sides = 2 if game == "spades" else 3
    empty = replay({"game": game, "sides": sides, "rules": rules, "opening_pool": opening_pool})
    report = read_report(sides, {"totals": totals, "winners": winners})
    try:
        check_report(empty.game, empty.setup, report)
    except Refused as refusal:
        return " ".join(each.code for each in refusal.problems)
    return ""


@pytest.mark.parametrize(
    ("raw", "report"),
    [
        ({"winners": [2, 0, 2]}, Report((0, 2), None)),
        ({"totals": [1, 5, -6]}, Report((1,), (1, 5, -6))),
        ({"totals": [3, 3, -6], "winners": []}, Report((0, 1), (3, 3, -6))),
        ({"totals": [1, 5, -6], "winners": [0]}, Report((0,), (1, 5, -6))),
    ],
)
def test_the_highest_total_wins_unless_a_winner_is_named(raw, report):
    assert read_report(3, raw) == report


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        ([1, 2], "not_an_object"),
        ({}, "missing"),
        ({"winners": []}, "missing"),
        ({"winners": [0], "score": 1}, "unknown_key"),
        ({"winners": [3]}, "out_of_range"),
        ({"winners": 1}, "not_a_list"),
        ({"totals": [1, 2, 3], "winners": 0}, "not_a_list"),
        ({"totals": []}, "totals_shape"),
        ({"totals": [1, 2]}, "totals_shape"),
        ({"totals": [1, 2, 3, 4]}, "too_many"),
        ({"totals": [1, 2, None]}, "missing"),
        ({"totals": [1, 2, 2.5]}, "not_whole"),
        ({"totals": [1, 2, 10**9]}, "out_of_range"),
    ],
)
def test_a_badly_shaped_result_is_refused(raw, code):
    with pytest.raises(Refused) as refusal:
        read_report(3, raw)
    assert [each.code for each in refusal.value.problems] == [code]


@pytest.mark.parametrize(
    ("totals", "winners", "rules", "expected"),
    [
        (None, [1], {}, ""),
        (None, [0, 1], {}, "one_winner"),
        ([500, 499], None, {}, ""),
        ([510, 510], None, {}, "one_winner"),
        ([510, 510], [0], {}, "winner_behind"),
        ([510, 300], [1], {}, "winner_behind"),
        ([499, 300], None, {}, "short_of_target"),
        ([200, 100], None, {"hand_limit": 4}, ""),
        ([200, 100], None, {"clock_minutes": 30}, ""),
        ([200, 100], [1], {"clock_minutes": 30}, "winner_behind"),
        ([200, 100], [1], {"sets_to_lose": 2}, ""),
        ([200, 100], [1], {"sets_running_to_lose": 2}, ""),
        ([200, 100], [1], {"boston_wins": True}, ""),
        ([0, -200], None, {"floor": -200}, ""),
        ([0, -199], None, {"floor": -200}, "short_of_target"),
        ([-210, -250], [0], {"floor": -200}, ""),
        ([-210, -250], [1], {"floor": -200}, "winner_behind"),
        ([0, -250], [1], {"floor": -200, "sets_to_lose": 2}, "winner_behind"),
    ],
)
def test_a_spades_result_must_be_one_that_the_rules_could_give(totals, winners, rules, expected):
    assert faults("spades", totals, winners, **rules) == expected


@pytest.mark.parametrize(
    ("totals", "winners", "settings", "expected"),
    [
        ([4, -1, -3], None, {}, ""),
        ([2, 2, -4], None, {}, ""),
        ([2, 2, -4], None, {"level": "play_on"}, "one_winner"),
        ([2, 2, -4], [0], {}, "winner_behind"),
        ([4, -1, -3], [1], {}, "winner_behind"),
        ([4, -1, -2], None, {}, "chips_total"),
        ([4, -1, -6], None, {}, "chips_total"),
        ([4, -1, -6], None, {"leftover": "carry"}, ""),
        ([4, -1, -2], None, {"leftover": "carry"}, "chips_total"),
        ([9, -1, -3], None, {"opening_pool": 5}, ""),
        ([4, -1, -3], None, {"opening_pool": 5}, "chips_total"),
    ],
)
def test_a_spoil_five_result_must_account_for_every_chip(totals, winners, settings, expected):
    assert faults("spoil_five", totals, winners, **settings) == expected


@pytest.mark.parametrize(
    ("totals", "winners", "rules", "expected"),
    [
        ([25, 20, 5], None, {}, ""),
        (None, [0, 1], {}, "one_winner"),
        ([25, 25, 5], [0], {}, "past_target"),
        ([25, 20, 5], [1], {}, "past_target"),
        ([30, 20, 5], None, {}, "past_target"),
        ([30, 20, 5], None, {"best_trump_points": 10}, ""),
        ([20, 15, 5], None, {}, "short_of_target"),
        ([20, 15, 5], None, {"clock_minutes": 20}, ""),
        ([20, 15, 5], [1], {"clock_minutes": 20}, "winner_behind"),
        ([25, 40, 5], [0], {"target": 45, "five_tricks_win": True}, ""),
    ],
)
def test_a_twenty_five_result_must_stop_at_the_target(totals, winners, rules, expected):
    assert faults("twenty_five", totals, winners, **rules) == expected
