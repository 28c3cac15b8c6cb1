"""Whatever is sent, the answer is a receipt or a problem, and the stored rows stay sound."""

import json
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction

from harness.club import HOME_WINS, QUIET, SHORT, Phone, codes, fresh
from league.models import Bid, Entry, Game, Hand, MatchEvent, Pool, SideEntrant
from league.queries.history import history_of
from league.services.play import key_in
from league.services.seasons import friendlies
from scoring.chain import Record
from scoring.problems import Refused
from scoring.sheet import replay
from tests.scoring.sheets import names_for, random_sheets

AWKWARD = [None, -1, 2.5, 2**63, 10**400, float("nan"), float("inf"), "\0", "\ud800", [], {"\0": 1}]
FINE = {"side": 0, "points": 5, "reason": "Table talk"}
ENTRIES = [
    {"kind": "hand", "table": 1, "game": 1, "number": 1, "hand": QUIET | {"penalties": [FINE]}},
    {"kind": "report", "result": {"totals": [500, 40], "winners": [0]}},
    {"kind": "dealer", "seat": 1},
]


def with_one_part_spoilt(value, junk):
    yield junk
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from ({**value, key: each} for each in with_one_part_spoilt(inner, junk))
    elif isinstance(value, list):
        yield from ([each, *value[1:]] for each in with_one_part_spoilt(value[0], junk))


@pytest.mark.parametrize("junk", AWKWARD, ids=lambda junk: ascii(junk)[:12])
def test_junk_anywhere_in_an_entry_gets_a_problem(club, junk):
    phone = Phone(club.match())
    for entry in ENTRIES:
        for body in with_one_part_spoilt({"id": str(uuid4()), "after": None, **entry}, junk):
            with transaction.atomic():
                reply = phone.post("entries", json.dumps(body))
                transaction.set_rollback(True)
            # Some parts may be left out or empty, and any whole number names an id.
            if junk not in (None, [], 2**63) or reply.status_code != 201:
                assert reply.status_code in (400, 409), ascii(body)
                assert reply.json()["problems"][0]["message"]


def test_junk_in_a_verdict_confirms_nothing(club):
    match = club.match(rules=SHORT)
    phone = Phone(match)
    phone.play(HOME_WINS)
    verdict = {"result": phone.card()["result"], "side": 1, "agrees": True}
    bodies = [body for junk in AWKWARD for body in with_one_part_spoilt(verdict, junk)]
    bodies += [verdict | {"note": note} for note in ("\0", "\ud800", "x" * 301)]
    assert {phone.post("verdict", json.dumps(body)).status_code for body in bodies} == {400}
    assert fresh(match).status == "provisional"


@pytest.mark.parametrize(
    ("kind", "content", "code"),
    [
        ("hand", {"number": 2, "hand": QUIET}, "wrong_number"),
        ("correct", {"number": 1, "hand": QUIET}, "wrong_number"),
        ("void", {"number": 1}, "wrong_number"),
        ("hand", {"number": 1, "hand": {"bids": [4, 4]}}, "wrong_kind"),
        ("open", {"number": 1, "hand": QUIET}, "wrong_kind"),
        ("hand", {"number": 1, "hand": QUIET, "game": 2}, "no_game"),
        ("hand", {"number": 1, "hand": QUIET, "table": 2}, "no_game"),
        ("hand", {"number": 1}, "invalid"),
        ("unreport", {}, "no_report"),
        ("dealer", {"seat": 4}, "out_of_range"),
    ],
)
def test_an_entry_that_does_not_fit_the_sheet_begins_nothing(club, kind, content, code):
    assert codes(Phone(club.match()).send(kind, **content)) == [code]
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "body", ["", "{", "[" * 5_000, "9" * 5_000, " " * 1_000_001], ids=lambda body: str(len(body))
)
def test_a_body_that_cannot_be_read_gets_a_problem(club, body):
    reply = Phone(club.match()).post("entries", body)
    assert (reply.status_code, bool(codes(reply))) == (400, True)


def test_whatever_the_scorer_accepts_fits_the_rows_and_can_be_told(club):
    stored = 0
    for sheet in random_sheets(15, seed=4):
        sheet.pop("opening_pool", None)
        names = list(names_for(sheet))
        try:
            match = friendlies.start_friendly(
                club.actor, club.season, sheet["game"], sheet["rules"], names
            )
        except Refused:  # Rules drawn at random may contradict each other.
            continue
        steps = [step for step in replay(sheet).steps if step.complete]
        record = Record(tuple(sheet["hands"][: len(steps)]), first_dealer=sheet["first_dealer"])
        key_in.enter_games(club.actor, match, {(1, 1): record})
        rows = Hand.objects.filter(game__match=match)
        assert [row.standing["totals"] for row in rows] == [list(s.state.totals) for s in steps]
        assert len(history_of(fresh(match))) >= len(steps)
        stored += len(steps)
    assert stored > 50


@pytest.mark.parametrize(
    ("model", "change"),
    [(Entry, {"content": {}}), (MatchEvent, {"note": "Never happened"})],
)
def test_the_migrated_database_refuses_to_rewrite_history(club, model, change):
    Phone(club.match(rules=SHORT)).play(HOME_WINS)
    with pytest.raises(IntegrityError, match="append-only"):
        model.objects.update(**change)


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Entry, {"sequence": 2}),
        (Entry, {"client_id": uuid4()}),
        (Entry, {"client_id": uuid4(), "sequence": None}),
        (Game, {}),
        (Game, {"number": 0}),
        (Hand, {}),
        (Bid, {"tricks_bid": 18}),
        (Bid, {"tricks_bid": 0}),
        (SideEntrant, {}),
    ],
)
def test_the_database_refuses_a_row_that_breaks_the_rules(club, model, change):
    Phone(club.match()).play(QUIET)
    row = model.objects.values().first() | change | {"id": None}
    with pytest.raises(IntegrityError):
        model.objects.create(**row)


def test_the_database_refuses_a_pool_that_makes_chips(club):
    Phone(club.match("A B C", "spoil_five", "tables")).play({"result": "spoiled"})
    with pytest.raises(IntegrityError):
        Pool.objects.update(left=4)
