import pytest

from scoring.games.facts import TrickFact
from scoring.sheet import replay

NAMES = ("Ann", "Bob", "Cy")
TIME = {"time_called": True}


def hand(takers, best=None):
    return {"trick_winners": [int(side) for side in takers], "best_trump": best}


TWENTY_ALL = (hand("00112"), hand("00112"))  # 20, 20, 10


def replayed(*hands, game="twenty_five", **rules):
    return replay({"game": game, "sides": 3, "rules": rules, "hands": list(hands)}, NAMES)


def outcome(*hands, **settings):
    result = replayed(*hands, **settings)
    assert result.problems == ()
    end = result.state.ending
    return result.state.totals, end and (end.winners, end.code, end.text)


def test_each_trick_scores_five():
    assert outcome(hand("01201")) == ((10, 10, 5), None)


@pytest.mark.parametrize("takers", ["1", "10", "10000"])
def test_the_game_is_won_at_the_very_trick(takers):
    won = ((1,), "target", "Bob reached 25 first.")
    assert outcome(*TWENTY_ALL, hand(takers)) == ((20, 25, 10), won)


def test_tricks_played_out_after_the_end_are_kept_and_score_nothing():
    step = replayed(*TWENTY_ALL, hand("210")).steps[-1]
    assert [(line.side, line.text, line.points) for line in step.lines] == [
        (2, "Trick 1", 5),
        (1, "Trick 2", 5),
        (0, "Trick 3, after the game was won", 0),
    ]


@pytest.mark.parametrize(
    ("settings", "best", "totals"),
    [
        ({}, 2, (10, 10, 5)),
        ({"best_trump_points": 6}, 2, (10, 10, 11)),
        ({"game": "forty_five"}, 2, (10, 10, 10)),
        ({"game": "forty_five"}, None, (10, 10, 5)),
    ],
)
def test_the_best_trump_scores_what_the_house_says(settings, best, totals):
    assert outcome(hand("01201", best), **settings) == (totals, None)


def test_forty_five_is_played_to_45():
    hands = (hand("00000", 0), hand("00111", 1))
    assert outcome(*hands, game="forty_five") == ((40, 20, 0), None)
    assert outcome(*hands, hand("0"), game="forty_five")[1][2] == "Ann reached 45 first."


def test_the_fifth_trick_counts_before_the_best_trump():
    totals, ending = outcome(hand("00121", 0), hand("02211", 0), target=20, best_trump_points=1)
    assert (totals, ending[0]) == ((16, 20, 15), (1,))


def test_the_best_trump_can_win_the_game():
    totals, ending = outcome(hand("00121", 1), target=15, best_trump_points=7)
    assert (totals, ending[0]) == ((10, 17, 5), (1,))


def test_the_best_trump_cannot_end_a_short_hand():
    problems = replayed(hand("00", 0), target=15, best_trump_points=5).problems
    assert [each.code for each in problems] == ["tricks_total"]


def test_five_tricks_win_outright_only_where_the_house_says():
    hands = (hand("11111", 1), hand("00000", 0))
    assert outcome(*hands, game="forty_five") == ((30, 30, 0), None)
    assert outcome(hands[1], game="forty_five", five_tricks_win=True) == (
        (25, 0, 0),
        ((0,), "five_tricks", "Ann took all five tricks."),
    )


def test_at_time_the_leader_wins_and_level_leaders_play_on():
    assert outcome(hand("00112") | TIME)[1] is None
    assert outcome(hand("00112") | TIME, hand("22201")) == (
        (15, 15, 20),
        ((2,), "time", "Cy led when time was up."),
    )


def test_a_penalty_comes_off_before_the_tricks_are_counted():
    fined = hand("01") | {"penalties": [{"side": 0, "points": 5, "reason": "Reneged"}]}
    totals, ending = outcome(*TWENTY_ALL, fined)
    assert (totals, ending[0]) == ((20, 25, 10), (1,))


def test_a_hand_leaves_each_sides_tricks_for_statistics():
    assert replayed(hand("01101", 0)).steps[0].facts == (
        TrickFact(0, 2, best_trump=True),
        TrickFact(1, 3, best_trump=False),
        TrickFact(2, 0, best_trump=False),
    )


NO_TRICK = "Cy took no trick, so can't have played the best trump."
FIVE_WINNERS = "A hand needs the winner of each of its five tricks, in order."
NUMBERING = "is not at this table. Sides are numbered 1 to 3 on paper, and 0 to 2 in JSON."


@pytest.mark.parametrize(
    ("bad", "messages"),
    [
        (hand("0"), ["Only 1 trick given; a hand has 5."]),
        (hand("0101"), ["Only 4 tricks given; a hand has 5."]),
        (hand("01010", 2), [NO_TRICK]),
        (hand("01", 2), [NO_TRICK, "Only 2 tricks given; a hand has 5."]),
        (hand(""), [FIVE_WINNERS]),
        (hand("010101"), [FIVE_WINNERS]),
        ({}, [FIVE_WINNERS]),
        (hand("01301"), [f"The winner of trick 3 {NUMBERING}"]),
        (hand("01201", 3), [f"The best trump's side {NUMBERING}"]),
        (hand("01201", "Cy"), ['The best trump\'s side must be a whole number, not "Cy".']),
    ],
)
def test_an_impossible_hand_is_refused(bad, messages):
    assert [each.message for each in replayed(bad).problems] == messages
