"""A drive that draws itself, and one that is kept on cards."""

import pytest

from harness.club import Phone, entrant, matches_of, refused, table
from league.queries.outstanding import outstanding_in
from league.queries.rounds import current_matches
from league.services import draws
from league.services.nights import cards
from league.services.verifying import verify
from tests.api.callers import Caller

NINE = "A B C D E F G H I"


def drive(club, names=NINE, **settings):
    return club.drawn(names, "twenty_five", "progressive", seats=3, **settings)


def tap(match, side):
    phone = Phone(match)
    assert phone.send("report", result={"winners": [side]}).status_code == 201
    return phone


def seats(night):
    return {name: match.number for match in current_matches(night) for name in match.names}


@pytest.mark.parametrize(
    ("who_moves", "from_table_2"),
    [("winners", [2, 1, 2]), ("losers", [1, 2, 3]), ("all_but_one", [2, 1, 3])],
)
def test_each_side_goes_where_its_pad_said(club, who_moves, from_table_2):
    night = drive(club, who_moves=who_moves, planned_rounds=2, draws_itself=True)
    phones = [tap(match, 1) for match in matches_of(night)]
    said = [phone.card()["moves"] for phone in phones]
    assert said[1] == [f"table {each}" for each in from_table_2]
    draws.draw_if_ready(night.pk)
    now = seats(night)
    assert said == [[f"table {now[name]}" for name in each.match.names] for each in phones]
    assert said == [phone.card()["moves"] for phone in phones]


def test_one_side_sits_still_all_night(club):
    night = drive(club, who_moves="all_but_one")
    sitters = [match.names[0] for match in matches_of(night)]
    for number in 2, 3, 4:
        for match in current_matches(night):
            tap(match, number % 3)
        draws.draw_next_round(club.actor, night, number)
        assert [seats(night)[each] for each in sitters] == [1, 2, 3]


def test_it_waits_for_every_table_and_any_dispute_and_stops_at_the_last_round(club):
    night = drive(club, planned_rounds=2, draws_itself=True)

    def rounds():
        draws.draw_all_that_are_ready()
        return night.rounds.count()

    *others, last = matches_of(night)
    disputer, _ = (tap(match, 0) for match in others)
    assert rounds() == 1
    tap(last, 0)
    disputer.verdict(1, agrees=False)
    assert rounds() == 1
    Caller.organiser(club).do("POST", f"matches/{others[0].pk}/rulings/", {"kind": "confirm"})
    assert rounds() == 2
    for match in current_matches(night):
        tap(match, 0)
    assert rounds() == 2


def test_it_must_know_when_to_stop(club):
    with refused("conflict"):
        drive(club, draws_itself=True)


def key_in(club, night, games=4, tables=1, anyway=False, **wins):
    by_id = {entrant(night, name).pk: each for name, each in wins.items()}
    cards.key_in_cards(club.actor, night, games, tables, by_id, anyway=anyway)


@pytest.mark.parametrize("is_drawn", [True, False])
def test_cards_make_the_table_and_end_the_night(club, is_drawn):
    make = club.drawn if is_drawn else club.competition
    night = make("A B C", "twenty_five", "progressive", seats=3, planned_rounds=4)
    key_in(club, night, A=1, B=3, C=0)
    night.refresh_from_db()
    assert table(night, "played", "won", "points") == [
        ("B", 4, 3, "3"),
        ("A", 4, 1, "1"),
        ("C", 4, 0, "0"),
    ]
    assert (bool(outstanding_in(night)), list(verify())) == (False, [])
    with refused("cards_are_in"):
        draws.draw_next_round(club.actor, night, 2)
    cards.take_back_cards(club.actor, night)
    assert {points for _, points in table(night)} == {"0"}


def test_cards_are_checked_against_the_games_that_were_played(club):
    night = drive(club, "A B C")
    club.win(matches_of(night)[0], "C")
    for code, naming, wins in [
        ("wrong_total", "1 too many", {"A": 2, "B": 2, "C": 1}),
        ("too_many", "A", {"A": 5, "B": 0, "C": 1}),
        ("too_few", "C", {"A": 2, "B": 2, "C": 0}),
        ("no_card", "B", {"A": 3, "C": 1}),
    ]:
        with refused(code, naming):
            key_in(club, night, **wins)
    key_in(club, night, anyway=True, A=2, B=2, C=1)
    assert table(night) == [("A", "2"), ("B", "2"), ("C", "1")]
