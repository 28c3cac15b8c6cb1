"""A phone's entries, through the API."""

from datetime import timedelta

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
    matches_of,
    own_phone,
    refused,
)
from league.models import Bag, Bid, Entry, Game, Hand, Status
from league.queries.history import history_of
from league.queries.sheets import sheets_of
from league.services import rate_limits
from league.services.play import key_in
from league.services.play.clock import set_clock
from league.services.seasons import competitions
from league.services.seasons.round_settings import configure_round
from scoring.chain import Record


@pytest.fixture
def match(club):
    return club.match(rules=SHORT)


@pytest.fixture
def phone(match):
    return Phone(match)


def test_the_same_result_sent_twice_is_one_result(match, phone):
    entry = phone.entry("hand", number=1, hand=HOME_WINS)
    first, again = phone.post("entries", entry), phone.post("entries", entry)
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json() == first.json()
    assert (Entry.objects.count(), Hand.objects.count(), match.events.count()) == (1, 1, 1)


def test_a_retry_gets_its_receipt_after_later_hands_and_a_confirmation(phone):
    entry = phone.entry("hand", number=1, hand=QUIET)
    phone.post("entries", entry)
    phone.catch_up().play(HOME_WINS)
    phone.verdict(1)
    again = phone.post("entries", entry)
    assert (again.status_code, again.json()["sequence"]) == (200, 1)


@pytest.mark.parametrize("other", [{"hand": AWAY_WINS}, {"game": 2}])
def test_an_id_reused_for_other_content_is_a_conflict(club, other):
    phone = Phone(club.match(games=3))
    entry = phone.entry("hand", number=1, hand=QUIET)
    phone.post("entries", entry)
    reply = phone.post("entries", entry | other)
    assert (reply.status_code, codes(reply)) == (409, ["id_reused"])
    assert [hand.content for hand in Hand.objects.all()] == [QUIET]


@pytest.mark.parametrize("after", [None, "11111111-2222-4333-8444-555555555555"])
def test_a_stale_or_unknown_predecessor_gets_the_current_sheet(match, phone, after):
    phone.play(QUIET)
    other = Phone(match)
    reply = other.post("entries", other.entry("hand", number=1, hand=AWAY_WINS) | {"after": after})
    assert (reply.status_code, codes(reply)) == (409, ["stale"])
    assert reply.json()["sheet"]["hands"] == [QUIET]


def test_a_second_phones_like_hands_count_once_and_its_queue_goes_on(match, phone):
    phone.play(QUIET, QUIET)
    other = Phone(match)
    queue = [other.entry("hand", number=number, hand=QUIET) for number in (1, 2)]
    queue.append(other.entry("hand", number=3, hand=HOME_WINS))
    replies = [other.post("entries", entry) for entry in queue * 2]
    assert [reply.status_code for reply in replies] == [200, 200, 201, 200, 200, 200]
    assert [reply.json()["sequence"] for reply in replies] == [1, 2, 3] * 2
    assert Game.objects.get().totals == [148, 98]


def test_bids_score_nothing_until_their_tricks_come(phone):
    sheet = phone.send("open", number=1, hand={"bids": [[3, "nil"], 2]}).json()["sheet"]
    assert (sheet["open_hand"], sheet["totals"]) == ({"bids": [[3, "nil"], 2]}, [0, 0])
    assert not Bid.objects.exists()
    sheet = phone.play({"bids": [[3, "nil"], 2], "tricks": [[4, 0], 9]})
    assert (sheet["open_hand"], sheet["totals"]) == (None, [131, 27])
    assert list(Bag.objects.order_by("side").values_list("added", flat=True)) == [1, 7]


def test_a_correction_that_ends_the_game_sooner_keeps_and_marks_later_hands(match, phone):
    phone.play(QUIET, QUIET, HOME_WINS)
    sheet = phone.send("correct", number=1, hand=AWAY_WINS).json()["sheet"]
    assert (sheet["winners"], sheet["totals"], len(sheet["hands"])) == ([1], [30, 100], 3)
    assert [(p.hand, p.code) for p in sheets_of(match)[0].replay.problems] == [(2, "game_over")]
    assert Hand.objects.count() == 1
    assert [side.place for side in fresh(match).sides.all()] == [2, 1]

    sheet = phone.send("correct", number=1, hand=QUIET).json()["sheet"]
    assert (sheet["winners"], sheet["totals"], Hand.objects.count()) == ([0], [148, 98], 3)


def test_a_void_reopens_a_game_and_an_insert_ends_it_again(match, phone):
    nine = {"bids": [9, 4], "tricks": [9, 4]}
    phone.play(QUIET, nine)
    assert phone.send("void", number=1).json()["sheet"]["totals"] == [90, 40]
    assert fresh(match).status == Status.PLAYING
    assert phone.send("insert", number=1, hand=QUIET).json()["sheet"]["totals"] == [114, 74]
    assert [event.kind for event in match.events.all()] == ["finished", "reopened", "finished"]


def test_a_hand_made_illegal_by_a_correction_must_be_put_right_first(club):
    phone = Phone(club.match(rules={"blind_nil_points": 200, "blind_behind": 50}))
    phone.play(AWAY_WINS, {"bids": [["blind_nil", 4], 5], "tricks": [[0, 4], 9]})
    phone.send("correct", number=1, hand=HOME_WINS)
    assert codes(phone.send("hand", number=3, hand=QUIET)) == ["earlier_hand"]
    phone.send("correct", number=2, hand=QUIET)
    assert phone.play(QUIET)["totals"] == [148, 98]


def test_a_new_hand_leaves_the_rows_of_earlier_ones_alone(phone):
    phone.play(QUIET)
    first = Hand.objects.get().pk
    phone.play(QUIET)
    assert Hand.objects.get(number=1).pk == first


def test_no_hand_follows_the_end(phone):
    phone.play(HOME_WINS)
    assert codes(phone.send("hand", number=2, hand=QUIET)) == ["game_over"]


@pytest.mark.parametrize(
    ("result", "code"),
    [
        ({"totals": [90, 40]}, "short_of_target"),
        ({"totals": [120, 40], "winners": [1]}, "winner_behind"),
        ({"totals": [120, 120]}, "one_winner"),
        ({"totals": [120]}, "totals_shape"),
        ({"winners": [2]}, "out_of_range"),
        ({}, "missing"),
    ],
)
def test_a_bare_result_is_checked_against_the_rules(phone, result, code):
    assert codes(phone.send("report", result=result)) == [code]
    assert not Game.objects.exists()


def test_a_bare_result_stays_out_of_the_hand_rows_until_it_is_taken_back(match, phone):
    phone.play(QUIET)
    phone.send("report", result={"totals": [40, 120]})
    assert [(side.place, side.score) for side in fresh(match).sides.all()] == [(2, 40), (1, 120)]
    assert (Hand.objects.count(), Bid.objects.count(), Bag.objects.count()) == (0, 0, 0)
    assert codes(phone.send("hand", number=2, hand=QUIET)) == ["reported"]
    phone.send("unreport")
    assert (Hand.objects.count(), fresh(match).status) == (1, Status.PLAYING)


def test_the_organisers_clock_lets_a_result_fall_short_of_the_target(club, match, phone):
    set_clock(club.actor, match.competition, 30)
    assert phone.send("report", result={"totals": [90, 40]}).status_code == 201


def test_a_game_keeps_the_rules_that_it_began_under(club):
    match = club.match(rules=SHORT, games=2)
    phone = Phone(match)
    phone.play(QUIET)
    competitions.configure(club.actor, match.competition, rules={"target": 300})
    assert phone.play(HOME_WINS)["winners"] == [0]
    assert phone.play(QUIET, HOME_WINS, game=2)["winners"] == []


def test_a_round_may_have_a_target_of_its_own(club):
    division = club.drawn(rules=SHORT, meetings=2)
    first, second = matches_of(division)
    with refused("target_refused", naming="1,000,000"):
        configure_round(club.actor, second.round, target=2_000_000)
    configure_round(club.actor, second.round, target=200)
    assert Phone(first).play(HOME_WINS)["winners"] == [0]
    assert Phone(second).play(HOME_WINS)["winners"] == []


def test_a_blank_game_on_a_paper_card_is_not_begun(club, match):
    key_in.enter_games(club.actor, match, {(1, 1): Record()})
    assert (fresh(match).status, Game.objects.count()) == (Status.SCHEDULED, 0)


def test_a_paper_card_goes_in_whole_or_not_at_all(club):
    match = club.match(rules=SHORT, games=2)
    twelve = {"bids": [4, 4], "tricks": [6, 6]}
    with refused("tricks_total", naming="12") as refusal:
        key_in.enter_games(
            club.actor, match, {(1, 1): Record((HOME_WINS,)), (1, 2): Record((twelve,))}
        )
    assert [problem.field for problem in refusal.value.problems] == ["1-2"]
    assert not Entry.objects.exists()


def test_the_history_says_who_did_what(club, match, phone):
    home, away = match.names
    phone.play(QUIET)
    own_phone(match, away).catch_up().send("correct", number=1, hand=HOME_WINS)
    own_phone(match, home).verdict(0)
    club.win(match, away)
    told = [(line.who, line.what.split(":")[0]) for line in history_of(fresh(match))]
    assert told == [
        ("Phone 1, with the match's link", "Hand 1"),
        (f"Phone 2, with the link of {away}", "Hand 1 corrected"),
        (f"Phone 2, with the link of {away}", "Result reported"),
        (f"Phone 3, with the link of {home}", f"Result confirmed by {home}, from their own link."),
        ("Owner (organiser)", f"{away} won. Only the result was reported."),
        ("Owner (organiser)", "Result changed"),
    ]


def test_a_link_that_sends_too_fast_waits_a_minute_but_may_retry(match, phone, monkeypatch):
    monkeypatch.setattr(rate_limits, "ENTRIES_A_MINUTE", 2)
    queue = [phone.entry("dealer", seat=seat) for seat in range(3)]
    statuses = [phone.post("entries", entry).status_code for entry in [*queue, queue[0]]]
    assert statuses == [201, 201, 429, 200]
    assert own_phone(match, "A").post("entries", queue[2]).status_code == 201

    later = timezone.now() + timedelta(seconds=61)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert phone.send("dealer", seat=3).status_code == 201
