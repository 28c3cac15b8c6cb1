"""Real threads, each with a connection of its own."""

from random import Random

import pytest

from harness.club import SHORT, Club, Phone, fresh, matches_of, table
from league.models import Entry, Game, Match
from league.services import draws
from league.services.people import links
from scoring.sheet import score
from tests.threads import at_once


@pytest.fixture
def club(transactional_db):
    return Club()


def deliver(phone, entry):
    """On a busy machine a writer may wait too long for SQLite, and is told to send it again."""
    for _ in range(5):
        reply = phone.post("entries", entry)
        if reply.status_code != 503:
            break
    return reply


def test_sixteen_writers_with_retries_leave_every_game_equal_to_its_replay(club):
    matches = matches_of(club.drawn("A B C D"))[:4]
    phones = [Phone(match, links.for_match(match)) for match in matches * 4]

    def write(number):
        phone, rng, acknowledged = phones[number], Random(number), {}
        # No two phones have the same hand, so each must end up on the sheet.
        for took in (5, 6, 7):
            hand = {"bids": [1 + number // 4, 4], "tricks": [took, 13 - took]}
            reply = None
            while reply is None or reply.status_code == 409:
                played = phone.catch_up().played.get((1, 1), 0)
                entry = phone.entry("hand", number=played + 1, hand=hand)
                reply = deliver(phone, entry)
                if rng.random() < 0.5:  # The reply was lost.
                    reply = deliver(phone, entry)
            assert reply.status_code in (200, 201), reply.json()
            acknowledged[reply.json()["sequence"]] = hand
        return acknowledged

    receipts = at_once(16, write)
    assert Entry.objects.count() == 48
    for index, match in enumerate(matches):
        told = {number: hand for each in receipts[index::4] for number, hand in each.items()}
        hands, game = [told[number] for number in range(1, 13)], match.games.get()
        assert [row.content for row in game.hands.all()] == hands
        assert tuple(game.totals) == score({"game": "spades", "hands": hands}).state.totals


def test_nine_games_ending_at_once_make_one_result(club):
    match = club.match(rules=SHORT, tables=3, games=3)
    phones = [Phone(match) for _ in range(18)]

    def report(number):
        table, game = divmod(number % 9, 3)
        result = {"winners": [number % 9 % 2]}
        return phones[number].send("report", table + 1, game + 1, result=result).status_code

    assert sorted(at_once(18, report)) == [200] * 9 + [201] * 9
    assert [side.games_won for side in fresh(match).sides.all()] == [5, 4]
    assert (Game.objects.count(), match.events.count()) == (9, 1)
    assert table(match.competition) == [(match.names[0], "2"), (match.names[1], "0")]


def test_drawing_the_next_round_from_several_phones_makes_one_round(club):
    night = club.drawn("A B C D E F", "spoil_five", "tables", seats=3)
    drawn = at_once(6, lambda _: draws.draw_next_round(club.actor, night, 2).pk)
    assert (len(set(drawn)), night.rounds.count(), night.matches.count()) == (1, 2, 4)


def test_a_cup_drawn_and_won_from_several_phones_has_each_match_once(club):
    cup = club.competition("A B C D E F G H", format="knockout")
    at_once(4, lambda _: draws.draw(club.actor, cup))
    opening = matches_of(cup)
    at_once(4, lambda number: club.win(opening[number], opening[number].names[0]))
    assert Match.objects.count() == 6
    through = [name for match in matches_of(cup, round__number=2) for name in match.names]
    assert sorted(through) == sorted(match.names[0] for match in opening)
