from itertools import combinations

import pytest

from scoring.games.cards import DECK, SUITS, Card
from scoring.games.referee import answer, card_order

TRUMPS = {
    "H": "5H JH AH KH QH 10H 9H 8H 7H 6H 4H 3H 2H",
    "D": "5D JD AH AD KD QD 10D 9D 8D 7D 6D 4D 3D 2D",
    "C": "5C JC AH AC KC QC 2C 3C 4C 6C 7C 8C 9C 10C",
    "S": "5S JS AH AS KS QS 2S 3S 4S 6S 7S 8S 9S 10S",
}
TRUMPS_WITH_A_SILENT_ACE = {
    "H": "5H JH KH QH 10H 9H 8H 7H 6H 4H 3H 2H AH",
    "D": "5D JD AH KD QD 10D 9D 8D 7D 6D 4D 3D 2D AD",
    "C": "5C JC AH KC QC 2C 3C 4C 6C 7C 8C 9C 10C AC",
    "S": "5S JS AH KS QS 2S 3S 4S 6S 7S 8S 9S 10S AS",
}
PLAIN = {
    "H": "KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H 2H",
    "D": "KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D 2D AD",
    "C": "KC QC JC AC 2C 3C 4C 5C 6C 7C 8C 9C 10C",
    "S": "KS QS JS AS 2S 3S 4S 5S 6S 7S 8S 9S 10S",
}
ACE_HIGH = {
    "H": "AH KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H 2H",
    "D": "AD KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D 2D",
    "C": "AC KC QC JC 10C 9C 8C 7C 6C 5C 4C 3C 2C",
    "S": "AS KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S 2S",
}


def winner(*trick, game="spoil_five", **question):
    return trick[answer({"game": game, "trick": list(trick), **question}).winning]


def assert_each_beats_the_rest(order, **question):
    for higher, lower in combinations(order.split(), 2):
        assert winner(higher, lower, **question) == higher
        assert winner(lower, higher, **question) == higher


def printed(game):
    return [(row.label, " ".join(card.code for card in row.cards)) for row in card_order(game)]


def test_the_pack_has_52_different_cards():
    assert len(DECK) == len({card.code for card in DECK}) == 52


@pytest.mark.parametrize(
    ("card", "described"),
    [
        (Card("A", "H"), ("AH", "ace of hearts", "A♥", True)),
        (Card("10", "D"), ("10D", "ten of diamonds", "10♦", True)),
        (Card("J", "C"), ("JC", "jack of clubs", "J♣", False)),
        (Card("2", "S"), ("2S", "two of spades", "2♠", False)),
    ],
)
def test_a_card_describes_itself(card, described):
    assert (card.code, card.name, card.symbol, card.red) == described


@pytest.mark.parametrize("trump", SUITS)
def test_each_trump_beats_every_lower_trump(trump):
    assert_each_beats_the_rest(TRUMPS[trump], trump=trump)


@pytest.mark.parametrize("trump", SUITS)
def test_a_silent_ace_is_the_lowest_trump_and_nothing_else_moves(trump):
    assert_each_beats_the_rest(TRUMPS_WITH_A_SILENT_ACE[trump], trump=trump, silent_ace=True)


@pytest.mark.parametrize(("trump", "suit"), [(t, s) for t in SUITS for s in SUITS if s != t])
def test_each_plain_card_beats_every_lower_card_of_its_suit(trump, suit):
    assert_each_beats_the_rest(PLAIN[suit], trump=trump)


@pytest.mark.parametrize("trump", SUITS)
def test_every_trump_beats_every_plain_king_even_with_a_silent_ace(trump):
    for card in TRUMPS[trump].split():
        for king in (f"K{suit}" for suit in SUITS if suit != trump):
            assert winner(king, card, trump=trump) == card
            assert winner(king, card, trump=trump, silent_ace=True) == card


@pytest.mark.parametrize("suit", SUITS)
def test_aces_are_high_in_spades(suit):
    assert_each_beats_the_rest(ACE_HIGH[suit], game="spades")


@pytest.mark.parametrize("game", ["spoil_five", "twenty_five", "forty_five"])
def test_the_five_family_prints_six_rows(game):
    assert printed(game) == [
        ("Hearts, trump", TRUMPS["H"]),
        ("Diamonds, trump", TRUMPS["D"]),
        ("Clubs or spades, trump", TRUMPS["C"]),
        ("Hearts, plain", PLAIN["H"]),
        ("Diamonds, plain", PLAIN["D"]),
        ("Clubs or spades, plain", PLAIN["C"]),
    ]


def test_spades_prints_its_trumps_and_one_row_for_the_rest():
    assert printed("spades") == [
        ("Spades, always trump", ACE_HIGH["S"]),
        ("Hearts, diamonds or clubs", ACE_HIGH["H"]),
    ]
