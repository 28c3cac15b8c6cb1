"""Leaving a game of Spoil Five."""

import pytest

from scoring.sheet import replay

SPOILED = {"result": "spoiled"}


def play(*hands, sides=4, **rules):
    return replay({"game": "spoil_five", "sides": sides, "rules": rules, "hands": list(hands)})


def won(side, result="won"):
    return {"result": result, "side": side}


def test_someone_who_goes_home_on_eight_finishes_on_eight():
    state = play(SPOILED, won(4), {"leaves": 4}, *map(won, [0, 1, 2, 3] * 2), sides=5).state
    assert (state.totals, state.dealt, state.ending.winners) == ((-2, -2, -2, -2, 8), 10, (4,))


def test_what_they_put_in_stays_and_they_pay_nothing_for_a_jinx():
    state = play(SPOILED, {"leaves": 3}, won(0, "jinx_made")).state
    assert (state.totals, state.pool) == ((7, -3, -3, -1), 0)


def test_the_deal_passes_them_by():
    hands = [won(0), {"leaves": 1}, *[won(0)] * 3]
    assert [play(*hands[:count]).next_dealer for count in range(1, 6)] == [1, 2, 3, 0, 2]


def test_they_have_no_share_of_a_leftover_pool():
    state = play(SPOILED, {"leaves": 2}, SPOILED, deals=2, leftover="split").state
    assert state.totals == (0, 0, -1, 1)


@pytest.mark.parametrize(
    ("hands", "code"),
    [
        ([{"leaves": 1}], "has_left"),
        ([won(1)], "has_left"),
        ([{**SPOILED, "tricks": [2, 1, 1, 1]}], "has_left"),
        ([{"leaves": 2}, {"leaves": 3}], "too_few_stay"),
        ([{"leaves": 2}, SPOILED], "cannot_spoil"),
        ([{"leaves": 2, **SPOILED}], "leaves_shape"),
    ],
)
def test_what_cannot_follow_a_leaving(hands, code):
    assert [each.code for each in play({"leaves": 1}, *hands).problems] == [code]
