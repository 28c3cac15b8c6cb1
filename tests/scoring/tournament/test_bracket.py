import json

import pytest

from scoring.problems import Refused
from scoring.tournament.bracket import Bracket, Place, Seed, Slot
from scoring.tournament.double_elimination import double_elimination
from scoring.tournament.knockout import knockout, table_knockout


def slot(key, round, *sources):
    return Slot(key, "main", round, "Round", sources)


def stored(**changes):
    return {
        "key": "b",
        "stage": "main",
        "round": 2,
        "title": "Round",
        "sources": [{"entrant": 7}, None],
        "through": 1,
        "if_needed": False,
    } | changes


@pytest.mark.parametrize(
    "bracket",
    [
        knockout(range(6), third_place=True),
        double_elimination(range(5)),
        table_knockout(range(17), seats=5, through=2),
    ],
)
def test_a_bracket_survives_being_stored(bracket):
    assert Bracket.from_json(json.loads(json.dumps(bracket.as_json()))) == bracket


def test_the_stored_form_does_not_change():
    bracket = Bracket((slot("a", 1, Seed(7), None), slot("b", 2, Place("a", 1))))
    assert bracket.as_json() == {
        "slots": [stored(key="a", round=1), stored(sources=[{"slot": "a", "place": 1}])]
    }


@pytest.mark.parametrize(
    ("slots", "message"),
    [
        ([slot("a", 1, Seed(1)), slot("a", 1, Seed(2))], "same key"),
        ([slot("a", 1, Seed(1), Seed(1))], "seats someone twice"),
        ([slot("a", 1, Seed(1)), slot("b", 1, Place("a", 1))], "not earlier"),
        ([slot("b", 2, Place("a", 1))], "not earlier"),
    ],
)
def test_a_bracket_that_cannot_be_played_is_refused(slots, message):
    with pytest.raises(Refused, match=message):
        Bracket(tuple(slots))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "can't be read: 'slots'"),
        ({"slots": [stored(sources=[3])]}, "can't be read"),
        ({"slots": [stored(stage="plate")]}, "no stage called plate"),
    ],
)
def test_a_damaged_stored_bracket_is_refused(data, message):
    with pytest.raises(Refused, match=message):
        Bracket.from_json(data)
