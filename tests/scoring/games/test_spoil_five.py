import pytest

from scoring.games.facts import PoolFact
from scoring.sheet import replay

NAMES = ("Ann", "Bob", "Cy", "Di")
SPOILED = {"result": "spoiled"}
TIME = {"time_called": True}


def won(side):
    return {"result": "won", "side": side}


def replayed(*hands, sides=4, first_dealer=0, opening_pool=0, **rules):
    sheet = {"game": "spoil_five", "sides": sides, "rules": rules, "hands": list(hands)}
    return replay(
        sheet | {"first_dealer": first_dealer, "opening_pool": opening_pool}, NAMES[:sides]
    )


def play(*hands, **settings):
    result = replayed(*hands, **settings)
    assert result.problems == ()
    return result.state


def chips(*hands, **settings):
    state = play(*hands, **settings)
    return state.totals, state.pool


def ending(*hands, **settings):
    end = play(*hands, **settings).ending
    return end and (end.winners, end.code, end.text)


def refusals(*hands, **settings):
    return [(each.code, each.message) for each in replayed(*hands, **settings).problems]


@pytest.mark.parametrize(
    ("hand", "totals", "pool"),
    [
        (won(1), (-4, 12, -4, -4), 0),
        (SPOILED, (-4, -4, -4, -4), 16),
        ({"result": "jinx_made", "side": 1}, (-6, 18, -6, -6), 0),
        ({"result": "jinx_failed", "side": 1}, (-4, -4, -4, -4), 16),
    ],
)
def test_each_result_after_a_spoiled_hand_with_an_ante_of_two(hand, totals, pool):
    assert chips(SPOILED, hand, ante=2) == (totals, pool)


def test_only_the_next_dealer_may_ante_while_a_pool_stands():
    settings = {"after_spoil": "dealer", "first_dealer": 2}
    assert chips(SPOILED, SPOILED, SPOILED, **settings) == ((-2, -1, -1, -2), 6)
    assert chips(SPOILED, won(1), SPOILED, **settings) == ((-2, 3, -2, -3), 4)


def test_a_pool_brought_in_goes_to_the_first_winner():
    assert chips(opening_pool=7) == ((0, 0, 0, 0), 7)
    assert chips(won(2), opening_pool=7) == ((-1, -1, 10, -1), 0)


def test_a_pool_brought_in_stands_like_any_other():
    assert chips(SPOILED, opening_pool=7, after_spoil="dealer") == ((-1, 0, 0, 0), 8)


def test_the_game_is_ten_deals_and_the_most_chips_wins():
    assert ending(*[won(1)] * 9) is None
    assert ending(*[won(1)] * 10) == ((1,), "deals", "Bob had the most chips after 10 deals.")


def test_level_players_share_the_place():
    text = "Ann, Bob and Di had the most chips after 3 deals."
    assert ending(won(0), won(1), won(3), deals=3) == ((0, 1, 3), "deals", text)


def test_level_leaders_may_have_to_deal_on():
    assert ending(won(0), won(1), deals=2, level="play_on") is None
    assert ending(won(0), won(1), won(1), deals=2, level="play_on")[0] == (1,)


def test_a_standing_pool_is_dealt_for_until_it_is_won():
    assert ending(SPOILED, SPOILED, deals=1) is None
    assert ending(SPOILED, SPOILED, won(3), deals=1)[2] == "Di had the most chips after 3 deals."


def test_a_leftover_pool_is_split_from_the_last_dealers_left():
    settings = {"deals": 1, "leftover": "split", "first_dealer": 2, "opening_pool": 2}
    assert chips(SPOILED, **settings) == ((1, 0, 0, 1), 0)
    assert ending(SPOILED, **settings)[2] == "Ann and Di had the most chips after 1 deal."


def test_a_leftover_pool_may_be_carried():
    assert chips(won(0), SPOILED, deals=2, leftover="carry") == ((2, -2, -2, -2), 4)
    assert ending(won(0), SPOILED, deals=2, leftover="carry")[2] == (
        "Ann had the most chips after 2 deals. A pool of 4 is carried on."
    )


def test_time_makes_the_hand_in_play_the_last_deal():
    assert ending(won(2) | TIME) == ((2,), "time", "Cy had the most chips when time was up.")
    assert chips(won(2), SPOILED | TIME, leftover="split") == ((-1, -1, 3, -1), 0)


def test_a_pool_standing_at_time_is_still_played_for():
    assert ending(SPOILED | TIME) is None
    assert ending(SPOILED | TIME, won(0))[:2] == ((0,), "time")


def test_a_penalty_is_paid_into_the_pool():
    fine = {"penalties": [{"side": 3, "points": 5, "reason": "Misdeal"}]}
    assert chips(SPOILED | fine) == ((-1, -1, -1, -6), 9)
    assert chips(won(0) | fine) == ((8, -1, -1, -6), 0)


def test_a_jinx_explains_its_arithmetic_and_leaves_a_fact():
    step = replayed({"result": "jinx_made", "side": 1}, sides=2).steps[0]
    assert [(line.side, line.text, line.points) for line in step.lines] == [
        (0, "Ante", -1),
        (1, "Ante", -1),
        (1, "Took the pool", 2),
        (0, "Paid the jinx", -1),
        (1, "Made the jinx", 1),
    ]
    assert step.facts == (PoolFact(1, "jinx_made", chips=2, left=0),)


def with_tricks(result, tricks):
    return {"result": result, "side": None if result == "spoiled" else 0, "tricks": tricks}


@pytest.mark.parametrize(
    ("result", "tricks"),
    [
        ("won", [3, 0, 0, 0]),
        ("won", [3, 1, 1, 0]),
        ("won", [5, 0, 0, 0]),
        ("spoiled", [2, 2, 1, 0]),
        ("jinx_made", [5, 0, 0, 0]),
        ("jinx_failed", [3, 1, 0, 0]),
        ("jinx_failed", [4, 0, 0, 1]),
    ],
)
def test_trick_counts_that_fit_change_nothing(result, tricks):
    assert chips(with_tricks(result, tricks)) == chips(with_tricks(result, None))


@pytest.mark.parametrize(
    ("result", "tricks", "message"),
    [
        ("won", [3, 2, 1, 0], "Tricks add up to 6; a hand has 5."),
        ("won", [2, 3, 0, 0], "A winner has three tricks or more; Ann has 2."),
        ("spoiled", [2, 2, 0, 0], "Tricks add up to 4; a hand has 5."),
        ("spoiled", [1, 3, 1, 0], "Bob took 3 tricks, so the hand wasn't spoiled."),
        ("jinx_made", [4, 1, 0, 0], "A made jinx has all five tricks; Ann has 4."),
        ("jinx_failed", [5, 0, 0, 0], "A failed jinx has three or four tricks; Ann has 5."),
        ("jinx_failed", [2, 1, 0, 0], "A failed jinx has three or four tricks; Ann has 2."),
        ("won", [3, 2], "Give every player's tricks, or none."),
        ("won", [3, -1, 0, 0], "A trick count must be from 0 to 5, not -1."),
    ],
)
def test_trick_counts_that_do_not_fit_are_refused(result, tricks, message):
    assert [text for _, text in refusals(with_tricks(result, tricks))] == [message]


@pytest.mark.parametrize(
    ("hand", "settings", "code"),
    [
        (SPOILED, {"sides": 2}, "cannot_spoil"),
        ({"result": "jinx_made", "side": 0}, {"jinx": False}, "no_jinx"),
        ({"result": "jinx_failed", "side": 0}, {"jinx": False}, "no_jinx"),
        (SPOILED | {"side": 0}, {}, "spoiled_side"),
        ({"result": "won"}, {}, "missing"),
        ({"side": 0}, {}, "missing"),
        ({"result": "lost", "side": 0}, {}, "unknown_choice"),
        (won(4), {}, "out_of_range"),
        (won(-1), {}, "out_of_range"),
        (won(True), {}, "not_whole"),
    ],
)
def test_an_impossible_result_is_refused(hand, settings, code):
    assert [found for found, _ in refusals(hand, **settings)] == [code]
