from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from harness.club import (
    AWAY_WINS,
    HOME_WINS,
    QUIET,
    SHORT,
    Phone,
    codes,
    fresh,
    own_phone,
    refused,
    snapshot,
    table,
)
from league import tasks
from league.models import Status
from league.services.play import confirmation, key_in
from scoring.chain import Record


@pytest.fixture
def match(club):
    return club.match(rules=SHORT, confirm_hours=24)


@pytest.fixture
def home(match):
    """The home captain's phone, which has reported a home win."""
    phone = own_phone(match, match.names[0])
    phone.play(HOME_WINS)
    return phone


@pytest.fixture
def away(match):
    return own_phone(match, match.names[1])


@pytest.fixture
def wait(monkeypatch):
    def let_pass(hours):
        later = timezone.now() + timedelta(hours=hours)
        # Not `timezone.now` itself: the models' defaults hold on to the original.
        monkeypatch.setattr(timezone, "datetime", SimpleNamespace(now=lambda tz: later))
        tasks.confirm_by_silence()

    return let_pass


def points(match):
    by_name = dict(table(match.competition))
    return [int(by_name[name]) for name in match.names]


def state(match):
    return fresh(match).status, match.events.last().how


def test_a_finished_result_counts_at_once_as_provisional(match, home):
    assert (fresh(match).status, points(match)) == (Status.PROVISIONAL, [2, 0])
    assert snapshot(match.competition)["provisional"] == 1


def test_the_other_side_confirms_from_its_own_link_and_twice_is_once(match, home, away):
    assert [away.verdict(1).status_code for _ in range(2)] == [200, 200]
    assert (state(match), match.events.count()) == ((Status.CONFIRMED, "own_link"), 2)


def test_the_other_side_confirms_on_the_phone_that_scored_from_the_shared_link(match):
    phone = Phone(match)
    phone.play(HOME_WINS)
    phone.verdict(1)
    assert state(match) == (Status.CONFIRMED, "same_phone")


def test_the_other_side_confirms_on_the_phone_that_scored(match, home):
    home.verdict(1)
    assert state(match) == (Status.CONFIRMED, "same_phone")


@pytest.mark.parametrize("is_shared", [True, False])
def test_what_was_confirmed_for_a_side_its_own_link_may_still_dispute(match, away, is_shared):
    phone = Phone(match) if is_shared else own_phone(match, match.names[0])
    phone.play(HOME_WINS)
    phone.verdict(1)
    assert codes(phone.verdict(1, agrees=False)) == ["settled"]
    assert away.card()["may_still_be_disputed"]
    away.verdict(1, agrees=False, note="We never saw it")
    assert state(match) == (Status.DISPUTED, "own_link")


def test_that_last_word_ends_with_the_time_to_confirm(match, home, away, wait):
    home.verdict(1)
    wait(25)
    assert codes(away.verdict(1, agrees=False)) == ["settled"]


def test_a_sides_own_link_may_be_passed_across_to_dispute(match, home):
    home.verdict(1, agrees=False, note="It was six")
    assert state(match) == (Status.DISPUTED, "same_phone")
    assert [home.card()[key] for key in ("disputed_by", "dispute_note")] == [1, "It was six"]


@pytest.mark.parametrize("agrees", [True, False])
def test_a_winner_cannot_confirm_a_result_from_the_shared_link_but_the_loser_may_speak(
    match, away, agrees
):
    shared, winner = Phone(match), own_phone(match, match.names[0])
    winner.client.cookies = shared.client.cookies
    shared.play(HOME_WINS)
    assert [codes(winner.verdict(side)) for side in (0, 1)] == [["not_seen"], ["other_side"]]
    away.verdict(1, agrees=agrees)
    assert state(match) == (Status.CONFIRMED if agrees else Status.DISPUTED, "own_link")


def test_neither_own_link_confirms_a_draw_from_the_shared_link(club):
    match = club.match(rules=SHORT, games=2)
    Phone(match).play(HOME_WINS)
    Phone(match).play(AWAY_WINS, game=2)
    for side, name in enumerate(match.names):
        assert codes(own_phone(match, name).verdict(side)) == ["not_seen"]


def test_among_three_only_the_last_confirms_a_result_from_the_shared_link(club):
    match = club.match("Eve Fay Gus", "spoil_five", "tables", rules={"deals": 3})
    Phone(match).play(*({"result": "won", "side": side} for side in (0, 0, 1)))
    phones = [own_phone(match, name) for name in match.names]
    assert [codes(phones[side].verdict(side)) for side in (0, 1)] == [["not_seen"]] * 2
    assert phones[2].verdict(2).json()["status"] == Status.CONFIRMED


def test_a_winner_confirms_what_the_loser_reported(match, away):
    away.play(HOME_WINS)
    own_phone(match, match.names[0]).verdict(0)
    assert state(match) == (Status.CONFIRMED, "own_link")


def test_another_phone_at_the_table_is_recorded_as_such(match, home):
    Phone(match).verdict(1)
    assert state(match) == (Status.CONFIRMED, "other_phone")


def test_the_reporter_cannot_confirm_for_their_own_side(match, home):
    assert codes(home.verdict(0)) == ["own_report"]
    assert fresh(match).status == Status.PROVISIONAL


def test_away_from_the_scoring_phone_a_link_speaks_only_for_its_own_side(match, home, away):
    assert codes(own_phone(match, match.names[0]).verdict(1)) == ["other_side"]
    assert codes(away.verdict(0, agrees=False)) == ["other_side"]


def test_silence_confirms_once_the_latest_result_has_stood_long_enough(match, home, wait):
    wait(23)
    home.send("correct", number=1, hand=AWAY_WINS)
    wait(23)
    assert fresh(match).status == Status.PROVISIONAL
    wait(1)
    assert state(match) == (Status.CONFIRMED, "silence")


def test_a_competition_may_trust_the_first_report(club):
    match = club.match(rules=SHORT, confirm_hours=0)
    Phone(match).play(HOME_WINS)
    assert state(match) == (Status.CONFIRMED, "trust")


def test_a_verdict_on_a_result_that_has_since_changed_is_refused(match, home, away):
    seen = away.card()["result"]
    home.send("insert", number=1, hand=QUIET)
    reply = away.post("verdict", {"result": seen, "side": 1, "agrees": True})
    assert (codes(reply), fresh(match).status) == (["result_changed"], Status.PROVISIONAL)


def test_a_dispute_leaves_the_table_until_it_is_ruled_on(club, match, home, away, wait):
    away.verdict(1, agrees=False, note="We made our ten.")
    wait(1_000)
    assert codes(home.verdict(1)) == ["settled"]
    key_in.enter_games(club.actor, match, {(1, 1): Record((AWAY_WINS,))})
    assert (fresh(match).status, points(match)) == (Status.DISPUTED, [0, 0])
    confirmation.approve(club.actor, match)
    assert (fresh(match).status, points(match)) == (Status.CONFIRMED, [0, 2])


def test_undoing_a_hand_is_no_way_out_of_a_dispute(match, home, away):
    away.verdict(1, agrees=False)
    home.send("void", number=1)
    assert fresh(match).status == Status.DISPUTED
    home.play(HOME_WINS)
    assert (fresh(match).status, points(match)) == (Status.DISPUTED, [0, 0])


def test_a_ruling_on_a_reopened_match_confirms_no_later_result(club, match, home, away):
    away.verdict(1, agrees=False)
    home.send("void", number=1)
    confirmation.approve(club.actor, match)
    with refused("no_result"):
        confirmation.approve(club.actor, match)
    home.play(HOME_WINS)
    assert fresh(match).status == Status.PROVISIONAL


def test_once_confirmed_only_an_organiser_changes_a_result(club, match, home, away):
    away.verdict(1)
    assert codes(home.send("correct", number=1, hand=AWAY_WINS)) == ["held"]
    assert codes(away.verdict(1, agrees=False)) == ["settled"]
    assert points(match) == [2, 0]
    club.win(match, match.names[1])
    assert (fresh(match).status, points(match)) == (Status.CONFIRMED, [0, 2])
