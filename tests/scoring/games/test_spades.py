"""Spades by the book, and under the common house rules."""

import pytest

from scoring.games.facts import BagFact, BidFact
from tests.scoring.games.spades_table import hand, play, refusals, totals

NIL_AND_FOUR = [["nil", 4], 5]
NINE_BAGS = hand([1, 3], [10, 3])  # 19 to 30


@pytest.mark.parametrize(
    ("bids", "tricks", "expected", "bags"),
    [
        ([6, 7], [6, 7], (60, 70), (0, 0)),
        ([4, 5], [6, 7], (42, 52), (2, 2)),
        ([8, 8], [7, 6], (-80, -80), (0, 0)),
        ([13, 1], [13, 0], (130, -10), (0, 0)),
        ([[3, 3], [2, 2]], [[0, 6], 7], (60, 43), (0, 3)),
        (NIL_AND_FOUR, [[0, 6], 7], (142, 52), (2, 2)),
        ([[4, 0], 5], [[6, 0], 7], (142, 52), (2, 2)),
        (NIL_AND_FOUR, [[0, 3], 10], (60, 55), (0, 5)),
        ([["nil", "nil"], 9], [[0, 0], 13], (200, 94), (0, 4)),
        ([["nil", "nil"], 9], [[1, 2], 10], (-197, 91), (3, 1)),
    ],
)
def test_a_hand_scores_its_contract_overtricks_and_nils(bids, tricks, expected, bags):
    state = play(hand(bids, tricks)).state
    assert (state.totals, state.bags) == (expected, bags)


@pytest.mark.parametrize(
    ("failed_nil", "tricks", "total", "bags"),
    [
        ("helps", [1, 3], -60, 0),
        ("bags", [1, 3], -139, 1),
        ("ignored", [1, 3], -140, 0),
        ("helps", [2, 5], -57, 3),
        ("bags", [2, 5], -57, 3),
        ("ignored", [2, 5], -59, 1),
    ],
)
def test_a_failed_nils_tricks_count_as_the_house_says(failed_nil, tricks, total, bags):
    state = play(hand(NIL_AND_FOUR, [tricks, 13 - sum(tricks)]), failed_nil=failed_nil).state
    assert (state.totals[0], state.bags[0]) == (total, bags)


@pytest.mark.parametrize(
    ("rules", "took", "total", "bags"),
    [
        ({}, 4, 59, 9),
        ({}, 5, -40, 0),
        ({}, 7, -38, 0),
        ({"bags": "carry"}, 7, -38, 2),
        ({"bag_penalty": 50}, 5, 10, 0),
        ({"bag_limit": 12}, 6, 61, 11),
        ({"bag_limit": 4, "bags": "carry"}, 7, -238, 0),
        ({"bag_limit": 0}, 7, 62, 0),
        ({"overtrick_points": 0}, 5, -50, 0),
        ({"overtrick_points": 10}, 4, 140, 9),
    ],
)
def test_bags_are_a_count_of_their_own(rules, took, total, bags):
    state = play(NINE_BAGS, hand([4, 6], [took, 13 - took]), **rules).state
    assert (state.totals[0], state.bags[0]) == (total, bags)


def test_a_nil_is_worth_what_the_house_says():
    assert totals(hand([["nil", 4], [5, "nil"]], [[0, 4], [8, 1]]), nil_points=50) == (90, 4)


@pytest.mark.parametrize(
    ("bid", "took", "total"), [(9, 10, 91), (10, 10, 200), (11, 13, 202), (10, 9, -100)]
)
def test_only_a_made_contract_of_ten_or_more_gets_the_ten_bid_points(bid, took, total):
    assert totals(hand([bid, 1], [took, 13 - took]), ten_bid_points=200)[0] == total


def test_a_hand_explains_its_arithmetic():
    step = play(NINE_BAGS, hand([["nil", 4], 9], [[1, 4], 8])).steps[-1]
    assert [(line.side, line.text, line.points) for line in step.lines] == [
        (0, "Bid 4, took 5: made", 40),
        (0, "Nil failed, with 1 trick", -100),
        (0, "1 overtrick", 1),
        (0, "Reached 10 bags", -100),
        (1, "Bid 9, took 8: set", -90),
    ]


def test_a_hand_leaves_its_bids_and_bags_for_statistics():
    step = play(NINE_BAGS, hand([["nil", 4], 9], [[1, 4], 8])).steps[-1]
    assert step.facts == (
        BidFact(0, None, 4, 5, blind=False, made=True),
        BidFact(0, 0, 0, 1, blind=False, made=False),
        BidFact(0, 1, 4, 4, blind=False, made=True),
        BagFact(0, added=1, held=0, penalty=100),
        BidFact(1, None, 9, 8, blind=False, made=False),
        BagFact(1, added=0, held=0, penalty=0),
    )


def test_the_last_hand_may_wait_for_its_tricks():
    replayed = play(NINE_BAGS, {"bids": [4, 5]})
    assert [step.complete for step in replayed.steps] == [True, False]
    assert replayed.state == replayed.steps[0].state
    assert replayed.next_dealer == 1


def test_bids_are_checked_before_the_tricks_are_in():
    assert list(refusals({"bids": [3, 5]}, min_bid=4)) == ["contract_too_low"]


def test_only_the_last_hand_may_lack_tricks():
    assert list(refusals({"bids": [4, 5]}, NINE_BAGS)) == ["tricks_shape"]


@pytest.mark.parametrize(
    ("bids", "rules", "code", "reason"),
    [
        ([7, 7], {}, "contract_too_high", "the bids add up to 14; a hand has only 13 tricks."),
        (3, {"min_bid": 4}, "contract_too_low", "a contract of 3 is under the least allowed, 4."),
        ([0, 3], {"min_bid": 4}, "contract_too_low", "a contract of 3 is under the least"),
        ([2, 2], {"bid_by": "side"}, "bid_by_side", "partners agree one bid at this table."),
        (4, {"bid_by": "player"}, "bid_by_player", "each player bids for themselves"),
        (["nil", 4], {"nil_points": None}, "no_nil", "nil isn't played at this table."),
        ([0, 4], {"nil_points": None}, "no_nil", "nil isn't played at this table."),
        (["blind_nil", 4], {}, "no_blind_nil", "blind nil isn't played at this table."),
        ({"blind": 6}, {}, "no_blind_bid", "blind bids aren't played at this table."),
    ],
)
def test_a_forbidden_bid_is_refused_with_the_sides_name(bids, rules, code, reason):
    theirs = [2, 3] if rules.get("bid_by") == "player" else 5
    found = refusals(hand([bids, theirs], [[0, 6], 7]), **rules)
    assert list(found) == [code]
    assert found[code].startswith(f"Us: {reason}")


@pytest.mark.parametrize(
    ("bids", "tricks", "code", "message"),
    [
        ([4, 5], [6, 6], "tricks_total", "Tricks add up to 12; a hand has 13."),
        ([4, 5], [[4, 3], 7], "tricks_total", "Tricks add up to 14; a hand has 13."),
        (NIL_AND_FOUR, [6, 7], "nil_needs_tricks", "Us bid a nil, so give each player's tricks."),
        ([0, 5], [6, 7], "side_nil", "Us can't bid nil as a side."),
        (["nil", 5], [6, 7], "side_nil", "Us can't bid nil as a side."),
        ([14, 5], [6, 7], "out_of_range", "The bid for Us must be from 1 to 13, not 14."),
        ([4, 5], [13, -1], "out_of_range", "The trick count for Them must be from 0 to 13, not -1"),
        ([2.5, 5], [6, 7], "not_whole", "The bid for Us must be a whole number, not 2.5."),
        ([4, True], [6, 7], "not_whole", "The bid for Them must be a whole number, not true."),
        ([4, 5], [float("nan"), 7], "not_whole", "The trick count for Us must be a whole number"),
        ([["nul", 4], 5], [6, 7], "not_whole", "The bid for Us must be a number, nil or blind_nil"),
        ([4, None], [6, 7], "missing", "The bid for Them is missing."),
        ([4], [6, 7], "bids_shape", "A hand needs a bid for each of the two sides."),
        ([[4], 5], [6, 7], "bids_shape", "Give one bid for Us, or one for each partner."),
        ([4, 5], [13], "tricks_shape", "A hand needs the tricks of each of the two sides."),
        ([4, 5], [[6], 7], "tricks_shape", "Give one trick count for Us, or one for each partner."),
    ],
)
def test_an_impossible_hand_is_refused_in_a_players_words(bids, tricks, code, message):
    found = refusals(hand(bids, tricks))
    assert list(found) == [code]
    assert found[code].startswith(message)


def test_a_bid_of_exactly_the_board_stands():
    assert totals(hand([4, [2, 2]], [4, 9]), min_bid=4) == (40, 45)
