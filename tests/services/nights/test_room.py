"""A room with so many tables."""

from datetime import date, timedelta
from random import Random

import pytest
from django.test import Client

from harness.club import HOME_WINS, QUIET, SHORT, Phone, fresh, matches_of, refused, snapshot
from league.models import Message
from league.queries.room import calls_of
from league.services import draws
from league.services.draws.round_robin import draw_divisions
from league.services.people import links
from league.services.play import room
from league.services.seasons import competitions
from league.services.verifying import verify
from scoring.tournament.knockout import knockout
from scoring.tournament.room import held_up_by
from tests.api.callers import Caller
from tests.web.pages import text_of


def names(count):
    return [f"T{number}" for number in range(count)]


def tables(competition):
    return [each.room_table for each in matches_of(competition) if each.is_unfinished]


def at_table(competition, number):
    return next(e for e in matches_of(competition, room_table=number) if e.is_unfinished)


@pytest.mark.parametrize("format", ["knockout", "double_elimination", "round_robin", "swiss"])
def test_no_table_or_side_is_used_twice_and_none_stands_idle(club, format):
    event, rng, numbers = club.drawn(names(9), format=format, room_tables=3), Random(1), {}
    while waiting := [each for each in matches_of(event) if each.is_unfinished]:
        called = [each for each in waiting if each.room_table]
        busy = [pk for each in called for pk in each.entrant_ids]
        assert (
            len({each.room_table for each in called} & {1, 2, 3})
            == len(called)
            == len(set(busy)) / 2
        )
        assert len(called) == 3 or all(set(each.entrant_ids) & set(busy) for each in waiting)
        assert all(numbers.setdefault(each.pk, each.number) == each.number for each in waiting)
        match = rng.choice(called)
        club.win(match, rng.choice(match.names))
    assert list(verify()) == []


def test_the_match_that_holds_up_most_goes_first_under_its_own_rounds_name(club):
    cup = club.drawn(names(8), format="double_elimination", room_tables=1)
    played = []
    while tables(cup):
        match = at_table(cup, 1)
        played.append(club.win(match, match.names[0]))
    order = [each.round_name for each in played]
    assert sorted(order[4:8]) == [*["Losers' round 1"] * 2, *["Winners' round 2"] * 2]
    assert order[-2:] == ["Losers' final", "Final"]
    in_the_bracket = {slot["match"]: slot["number"] for slot in snapshot(cup)["slots"]}
    assert all(in_the_bracket[each.pk] == each.number for each in played)


def test_a_match_that_holds_up_more_goes_before_one_that_has_waited_longer(club):
    cup = club.drawn(names(5), format="knockout", room_tables=1, seeded=True)
    opener, semi_final = matches_of(cup)
    room.move_to_table(club.actor, semi_final, 1)
    competitions.configure(club.actor, cup, closed_tables=[1])
    assert calls_of(fresh(opener).competition).queue == [opener, semi_final]
    assert held_up_by(knockout(range(5)))[opener.slot] == (2, 2)


def test_dated_fixtures_are_called_when_their_night_comes(club, time_machine):
    time_machine.move_to("2031-01-06 12:00+00:00")
    division = club.competition(names(4), room_tables=1)
    draw_divisions(club.actor, club.season, meetings=1, first_night=date(2031, 1, 7))
    competitions.set_published(club.actor, division, True)
    for called in [], [1]:
        room.open_rooms()
        assert [each for each in tables(division) if each] == called
        time_machine.shift(timedelta(days=1))


def test_a_limit_can_be_set_and_lifted_after_the_draw(club):
    cup = club.drawn(names(8), format="knockout")
    assert tables(cup) == [1, 2, 3, 4]
    Phone(at_table(cup, 4)).play(QUIET)
    competitions.configure(club.actor, cup, room_tables=2)
    assert tables(cup) == [1, 2, None, 4]
    competitions.configure(club.actor, cup, room_tables=None)
    assert tables(cup) == [1, 2, 3, 4]


def test_a_closed_table_finishes_its_match_and_calls_no_other(club):
    cup = club.drawn(names(8), format="knockout", room_tables=2, rules=SHORT)
    phone = Phone(at_table(cup, 1))
    phone.play(QUIET)
    competitions.configure(club.actor, cup, closed_tables=[1, 2])
    assert tables(cup) == [1, None, None, None]
    phone.play(HOME_WINS)
    assert tables(cup) == [None] * 3
    Caller.organiser(club).do("PATCH", f"competitions/{cup.pk}/", {"closed_tables": [1]})
    assert tables(cup) == [2, None, None]


def test_a_moved_match_changes_places_and_its_old_code_still_reaches_it(club):
    cup = club.drawn(names(8), format="knockout", room_tables=2)
    one, two, three, _ = matches_of(cup)
    codes = links.for_tables(cup, 2)
    room.move_to_table(club.actor, one, 2)
    assert tables(cup) == [2, 1, None, None]
    assert Client().get(codes[2].get_absolute_url()).url.endswith(f"/{one.pk}/")
    Phone(one, codes[1]).play(QUIET)
    assert Phone(three, codes[1]).send("hand", number=1, hand=QUIET).status_code == 404
    with refused("table_taken"):
        room.move_to_table(club.actor, three, 2)
    program = Caller.organiser(club)
    program.do("POST", f"matches/{three.pk}/table/", {"table": 1})
    assert program.get(f"matches/{two.pk}/")["room_table"] is None
    assert program.refused("POST", f"matches/{two.pk}/table/", {"table": 3}) == [
        ("table", "no_table")
    ]


def test_a_result_that_is_undone_takes_its_table_back(club):
    cup = club.drawn(names(4), format="knockout", room_tables=1, rules=SHORT)
    phone = Phone(at_table(cup, 1))
    phone.play(HOME_WINS)
    assert calls_of(fresh(phone.match).competition).queue == []
    phone.send("void", number=1)
    assert (at_table(cup, 1), tables(cup)) == (phone.match, [1, None])


def test_everyone_is_on_the_seats_page_and_the_tv_calls(club, client):
    cup = club.drawn(names(7), format="knockout", room_tables=1, seeded=True)
    match = at_table(cup, 1)
    club.win(match, match.names[0])
    page = text_of(client.get(f"{cup.get_absolute_url()}seats/"))
    assert f"{match.names[1]} No more matches" in page
    assert f"Now calling Table 1 {at_table(cup, 1)} Up next" in page
    assert all(each in page for each in ("1st in the queue", "2nd in the queue", *names(7)))
    assert "Now calling" in text_of(client.get(f"{cup.get_absolute_url()}tv/"))


def test_a_phone_that_asked_is_told_of_its_call(club):
    night = club.drawn(names(4), format="swiss", room_tables=1)
    first, second = matches_of(night)
    link = links.for_season(club.season, second.sides.all()[0].entrants[0].who)
    link.subscriptions.create(endpoint="https://push.example.test/1")
    club.win(first, first.names[0])
    told = Message.objects.get()
    assert (told.kind, told.match, told.version, told.is_automatic) == ("called", second, 1, False)
    club.win(second, second.names[0])
    draws.draw_next_round(club.actor, night, 2)
    assert tables(night) == [1, None]
