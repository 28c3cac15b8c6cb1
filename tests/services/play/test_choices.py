"""What the history keeps when two phones differ."""

import pytest

from harness.club import AWAY_WINS, HOME_WINS, QUIET, SHORT, Phone, codes, fresh
from league.models import MatchEvent
from league.queries.history import CHOSEN, history_of
from league.services.play import choices

MINE = {"bids": [2, 3], "tricks": [5, 8]}


@pytest.fixture
def phone(club):
    """It has seen the hand that another phone entered."""
    match = club.match(rules=SHORT)
    Phone(match).play(QUIET)
    return Phone(match).catch_up()


def choice(phone, kind="hand", **content):
    return phone.catch_up().entry(kind, **{"chose": "theirs", **content})


def last_told(phone):
    return history_of(fresh(phone.match))[-1]


def test_both_versions_and_the_phone_that_chose_are_kept_once_and_no_sheet_changes(phone):
    sent, before = choice(phone, number=1, hand=MINE), phone.card()["games"]
    assert [phone.post("entries", sent).status_code for _ in range(2)] == [201, 200]
    assert codes(phone.post("entries", {**sent, "chose": "mine"})) == ["id_reused"]
    assert (phone.card()["games"], phone.match.events.count()) == (before, 1)

    Phone(phone.match).catch_up().send("correct", number=1, hand={**QUIET, "tricks": [9, 4]})
    [told] = [each for each in history_of(fresh(phone.match)) if CHOSEN["theirs"] in each.what]
    assert told.what.index("took 6") < told.what.index("took 5")
    assert told.who.startswith("Phone 2")


@pytest.mark.parametrize(
    ("kind", "content", "words"),
    [
        ("open", {"number": 1, "hand": {"bids": [9, 3]}}, "bid 9"),
        ("correct", {"number": 1, "hand": AWAY_WINS}, "took 10"),
        ("insert", {"number": 7, "hand": HOME_WINS}, "No such hand"),
        ("void", {"number": 1}, "Void it"),
        ("report", {"result": {"totals": [120, 30]}}, "120, 30"),
        ("dealer", {"seat": 1}, "First deal"),
        ("unreport", {}, "did not fit"),
        ("hand", {"number": 1, "hand": {"bids": "many", "penalties": 3}}, "did not fit"),
        ("report", {"result": {"winners": [9]}}, "did not fit"),
    ],
)
def test_any_kind_of_entry_can_be_told(phone, kind, content, words):
    assert phone.post("entries", choice(phone, kind, **content)).status_code == 201
    assert words in last_told(phone).what


def test_a_penalty_is_kept_without_its_typed_reason(phone):
    penalties = [{"side": 0, "points": 20, "reason": "Ann talked"}]
    phone.post("entries", choice(phone, number=1, hand={**MINE, "penalties": penalties}))
    assert "penalty of 20" in last_told(phone).what
    assert "Ann" not in str(MatchEvent.objects.get().detail)


def test_a_choice_names_what_it_saw_and_there_is_an_end_to_them(phone, monkeypatch):
    assert codes(phone.post("entries", choice(phone, number=1, hand=MINE, after=None))) == ["stale"]
    monkeypatch.setattr(choices, "MOST_CHOICES", 1)
    assert phone.post("entries", choice(phone, number=1, hand=MINE)).status_code == 201
    assert codes(phone.post("entries", choice(phone, number=1, hand=MINE))) == ["too_many"]
