from datetime import timedelta

from django.db.models import F

from harness.club import Club, codes, table
from league.models import Adjustment, Player, RequestKey
from tests.api.callers import Caller
from tests.threads import at_once

ANN, KEY = {"name": "Ann"}, {"headers": {"Idempotency-Key": "one"}}


def test_a_write_with_a_key_acts_once_and_is_answered_alike(organiser):
    first, again = (organiser.ask("POST", "players/", ANN, **KEY) for _ in range(2))
    assert (again.status_code, again.json(), Player.objects.count()) == (201, first.json(), 1)
    assert ("Idempotent-Replayed" in first, again["Idempotent-Replayed"]) == (False, "true")


def test_several_at_once_act_once(transactional_db):
    caller = Caller.organiser(Club())
    replies = at_once(4, lambda _: caller.ask("POST", "players/", ANN, **KEY))
    assert {each.json()["id"] for each in replies} == {Player.objects.get().pk}


def test_a_key_names_one_request_of_one_token_for_a_day(club, organiser):
    organiser.ask("POST", "players/", ANN, **KEY)
    other = organiser.ask("POST", "players/", {"name": "Bob"}, **KEY)
    assert (other.status_code, codes(other)) == (422, ["key_reused"])
    Caller.organiser(club).ask("POST", "players/", ANN, **KEY)
    RequestKey.objects.update(created_at=F("created_at") - timedelta(hours=25))
    organiser.ask("POST", "players/", ANN, **KEY)
    assert (Player.objects.count(), RequestKey.objects.count()) == (3, 1)


def test_a_refusal_leaves_its_key_free(organiser):
    assert organiser.ask("POST", "players/", {"name": ""}, **KEY).status_code == 400
    assert organiser.ask("POST", "players/", ANN, **KEY).status_code == 201


def test_a_deletion_sent_twice_is_done_with_a_key_and_not_found_without(club, organiser):
    path = f"competitions/{club.competition().pk}/"
    assert [organiser.ask("DELETE", path, **each).status_code for each in (KEY, KEY, {})] == [
        204,
        204,
        404,
    ]


def test_a_deduction_can_be_listed_and_removed(club, organiser):
    division = club.drawn()
    path = f"entrants/{division.entrants.first().pk}/adjustments/"
    organiser.do("POST", path, {"points": "-2", "reason": "Late"})
    (docked,) = organiser.list(path)
    assert docked == {"id": Adjustment.objects.get().pk, "points": "-2.00", "reason": "Late"}
    organiser.do("DELETE", f"adjustments/{docked['id']}/")
    assert table(division, "points", "adjustments") == [("A", "0", []), ("B", "0", [])]
