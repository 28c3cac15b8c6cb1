"""A Spoil Five pool that is left at the end of one night opens a game on the next."""

import pytest

from harness.club import Phone, entrant, matches_of, table
from league.models import Game
from league.queries.attention import concerns
from league.services import draws
from league.services.people import entrants
from league.services.play import rulings

SPOILED, WON = {"result": "spoiled"}, {"result": "won", "side": 0}
ONE_DEAL = {"deals": 1, "leftover": "carry"}


@pytest.fixture
def league(club):
    """Two tables of three, so a spoiled deal leaves three chips."""
    return club.drawn("A B C D E F", "spoil_five", "tables", seats=3, rules=ONE_DEAL)


def night(club, league, number, *hands):
    draws.draw_next_round(club.actor, league, number)
    phones = [Phone(match) for match in matches_of(league, round__number=number)]
    for phone, hand in zip(phones, hands, strict=False):
        phone.play(hand)
    return phones


def opening(league, number):
    return [match.opening_pool for match in matches_of(league, round__number=number)]


def totals(league, number):
    games = Game.objects.filter(match__in=matches_of(league, round__number=number))
    return [game.totals for game in games.order_by("match__number", "number")]


def chips_held(league):
    return sum(int(points) for _, points in table(league))


def test_a_pool_opens_the_table_with_the_same_number_and_no_other(club, league):
    night(club, league, 1, WON, SPOILED)
    night(club, league, 2, WON, WON)
    night(club, league, 3)
    assert totals(league, 2) == [[2, -1, -1], [5, -1, -1]]
    assert (opening(league, 3), chips_held(league)) == ([0, 0], 0)


def test_a_pool_whose_table_is_gone_goes_to_table_one(club, league):
    night(club, league, 1, SPOILED, SPOILED)
    entrants.take_register(club.actor, league, went=[entrant(league, name).pk for name in "DEF"])
    night(club, league, 2, WON)
    assert (totals(league, 2), chips_held(league)) == ([[8, -1, -1]], 0)


def test_a_pool_passes_over_a_void_night_and_returns_if_it_is_restored(club, league):
    night(club, league, 1, WON, SPOILED)
    phones = night(club, league, 2, WON, WON)
    night(club, league, 3, WON, WON)
    for phone in phones:
        rulings.void(club.actor, phone.match)
    assert (opening(league, 3), chips_held(league)) == ([0, 3], 0)
    rulings.restore(club.actor, phones[1].match)
    assert (opening(league, 2), opening(league, 3), chips_held(league)) == ([0, 3], [0, 0], 0)


def test_correcting_an_earlier_night_reaches_every_night_after_it(club, league):
    first, _ = night(club, league, 1, SPOILED, WON)
    night(club, league, 2, SPOILED, WON)
    last, _ = night(club, league, 3, WON, WON)
    assert totals(league, 3)[0] == [8, -1, -1]
    first.send("correct", number=1, hand=WON)
    assert (totals(league, 3)[0], chips_held(league)) == ([5, -1, -1], 0)
    assert [event.kind for event in last.match.events.all()] == ["finished", "changed"]


def test_a_late_card_sends_its_pool_to_a_night_already_played(club, league):
    late, _ = night(club, league, 1)
    night(club, league, 2, WON, WON)
    late.play(SPOILED)
    assert (totals(league, 2)[0], chips_held(league)) == ([5, -1, -1], 0)


def test_a_replay_takes_over_the_pool(club, league):
    night(club, league, 1, SPOILED, WON)
    abandoned, _ = night(club, league, 2, WON, WON)
    Phone(rulings.replay(club.actor, abandoned.match)).play(WON)
    assert (totals(league, 2)[0], chips_held(league)) == ([5, -1, -1], 0)


def test_a_bare_result_must_account_for_the_pool_that_it_opened_with(club, league):
    night(club, league, 1, SPOILED, WON)
    phone, _ = night(club, league, 2)
    assert phone.send("report", result={"totals": [6, -1, -1]}).status_code == 400
    assert phone.send("report", result={"totals": [3, -1, -1]}).status_code == 201
    night(club, league, 3)
    assert opening(league, 3) == [2, 0]


def test_games_begun_out_of_order_do_not_both_claim_the_pool(club):
    rules = {"deals": 2, "leftover": "carry"}
    league = club.drawn("A B C", "spoil_five", "tables", games=2, rules=rules)
    [first] = night(club, league, 1)
    first.play(WON, WON)
    first.play(WON, SPOILED, game=2)
    [second] = night(club, league, 2)
    second.play(WON, game=2)
    second.play(WON, game=1)
    assert totals(league, 2) == [[5, -1, -1], [2, -1, -1]]


def test_a_game_that_a_correction_made_needless_takes_no_pool(club):
    league = club.drawn("A B C", "spoil_five", "tables", games=3, best_of=True, rules=ONE_DEAL)
    [phone] = night(club, league, 1, WON)
    phone.play({"result": "won", "side": 1}, game=2)
    phone.play(WON, game=3)
    phone.send("correct", game=2, number=1, hand=SPOILED)  # All are level, so each wins a game.
    night(club, league, 2)
    assert (opening(league, 2), chips_held(league)) == ([3], -3)


def test_totals_that_paid_out_a_pool_since_corrected_away_need_attention(club, league):
    first, _ = night(club, league, 1, SPOILED, WON)
    later, _ = night(club, league, 2)
    assert later.send("report", result={"totals": [5, -1, -1]}).status_code == 201

    def flagged():
        return [each.matches for each in concerns(club.league) if each.title.startswith("Chips")]

    assert flagged() == []
    first.send("correct", number=1, hand=WON)
    assert flagged() == [[later.match]]
