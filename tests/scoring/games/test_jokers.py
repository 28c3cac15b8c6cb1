import pytest

from scoring.games.referee import card_order
from tests.scoring.games.test_referee import ask, legal, problems

WITH_JOKER = {"rules": {"joker": True}}


@pytest.mark.parametrize(
    ("trick", "winning"), [("AH JK AC", 1), ("JK JC", 1), ("JK 5C", 1), ("KD JK", 1)]
)
def test_the_joker_is_between_the_jack_and_the_ace_of_hearts(trick, winning):
    assert ask("one_ten", trick, "", trump="C").winning == winning


@pytest.mark.parametrize(
    ("trick", "holding", "may_play"),
    [
        ("AH", "JK 2D", "JK 2D"),
        ("KC", "JK 2D", "JK 2D"),
        ("JC", "JK 2D", "JK"),
        ("JK", "AH 2D", "AH"),
        ("JK", "JC 2D", "JC 2D"),
    ],
)
def test_the_joker_may_be_reneged_to_a_lower_trump(trick, holding, may_play):
    assert legal(ask("spoil_five", trick, holding, trump="C", **WITH_JOKER)) == may_play


def test_a_turned_joker_needs_trumps_named():
    question = {"game": "twenty_five", "turned": "JK", "holding": ["2C"], **WITH_JOKER}
    assert problems(question) == [("trump", "missing")]
    assert legal(ask("twenty_five", "", "2C", turned="JK", trump="H", **WITH_JOKER)) == "2C"


@pytest.mark.parametrize(
    ("game", "card", "rules"),
    [("spoil_five", "JK", {}), ("spades", "BJ", {}), ("spades", "JK", {"jokers": "two"})],
)
def test_a_joker_that_is_not_in_the_pack_is_refused(game, card, rules):
    question = {"game": game, "trump": "S", "trick": [card], "rules": rules}
    assert problems(question) == [("trick", "not_a_card")]


def test_an_auction_has_no_turned_card():
    assert problems({"game": "one_ten", "trump": "C", "turned": "2C"})[0][0] == "turned"


@pytest.mark.parametrize(
    ("jokers", "top"),
    [("none", "AS KS QS JS"), ("two", "BJ LJ AS KS"), ("two_and_deuce", "BJ LJ 2S AS")],
)
def test_the_top_spades(jokers, top):
    cards = [card.code for card in card_order("solo_spades", {"jokers": jokers})[0].cards]
    assert (" ".join(cards[:4]), cards.count("2S")) == (top, 1)


def test_in_spades_a_joker_is_a_spade():
    rules = {"rules": {"jokers": "two"}}
    assert legal(ask("spades", "LJ", "3S AH", **rules)) == "3S"
    assert legal(ask("spades", "3S", "BJ AH", **rules)) == "BJ"
    assert legal(ask("spades", "", "BJ AH", **rules)) == "AH"
    assert ask("spades", "AH LJ AS", "", **rules).winning == 1
