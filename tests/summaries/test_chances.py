from decimal import Decimal

import pytest

from harness.club import between, entrant, matches_of
from league.models import Forecast
from league.services.draws import by_hand
from league.services.people import entrants, withdrawals
from league.services.play import rulings
from league.services.seasons import competitions
from tests.api.callers import Caller
from tests.web.pages import text_of

CERTAIN = "is_champion", "is_promoted", "is_relegated"


@pytest.fixture
def division(club):
    return club.drawn("A B C D", promoted=2, relegated=1)


def rows_of(club, division):
    reply = Caller(club).get(f"competitions/{division.pk}/chances/")
    assert reply["is_current"]
    return {row.pop("name"): row for row in reply["rows"]}


def page_of(client, division):
    return text_of(client.get(f"{division.get_absolute_url()}chances/"))


def win(club, division, results):
    """Each is its winner's letter, and then its loser's."""
    for winner, loser in results.split():
        club.win(between(division, winner, loser), winner)


def test_they_add_up_and_come_out_the_same_again(club, division):
    win(club, division, "AB")
    rows = rows_of(club, division)
    kinds = "title", "promotion", "relegation"
    assert set(rows["A"]) == {"entrant", *kinds, *CERTAIN}
    assert [sum(row[kind] for row in rows.values()) for kind in kinds] == pytest.approx([1, 2, 1])
    assert 1 > rows["A"]["title"] > rows["C"]["title"] > rows["B"]["title"] > 0
    assert {row[each] for row in rows.values() for each in CERTAIN} == {None}
    Forecast.objects.all().delete()
    assert rows_of(club, division) == rows


def test_champions_are_named_when_nobody_can_catch_them_until_they_are_docked(
    club, client, division
):
    win(club, division, "AB AC AD")
    assert [rows_of(club, division)["A"][each] for each in CERTAIN] == [True, True, False]
    assert "A 6 Champions Promoted –" in page_of(client, division)
    entrants.adjust_points(club.actor, entrant(division, "A"), Decimal(-7), "Ringers")
    assert rows_of(club, division)["A"]["relegation"] == 1
    assert "A −1 – – Relegated" in page_of(client, division)


def test_winning_every_run_does_not_make_champions(club, client, division):
    competitions.configure(club.actor, division, tie_breaks=["head_to_head"])
    win(club, division, "AB AC AD BC CD")
    entrants.adjust_points(club.actor, entrant(division, "A"), Decimal(-2), "Late")
    leader = rows_of(club, division)["A"]
    assert (leader["title"], leader["is_champion"]) == (1, None)
    assert "A 4 >99%" in page_of(client, division)
    assert "Champions" not in page_of(client, division)


def test_a_match_is_still_to_play_if_postponed_or_replayed_and_only_once(club):
    division = club.drawn("A B")
    by_hand.reverse_match(club.actor, matches_of(division)[0], anyway=True)
    rulings.postpone(club.actor, matches_of(division)[0])
    assert rows_of(club, division)["A"]["is_champion"] is None
    win(club, division, "AB")
    assert rows_of(club, division)["A"]["is_champion"] is True
    rulings.replay(club.actor, matches_of(division)[0])
    assert rows_of(club, division)["A"]["is_champion"] is None


@pytest.mark.parametrize(("how", "going_down"), [("void_all", 0), ("walkovers", 1)])
def test_a_leaver_cannot_win(club, division, how, going_down):
    win(club, division, "AB AC")
    withdrawals.withdraw(club.actor, entrant(division, "A"), how)
    rows = rows_of(club, division)
    assert sum(rows[name]["title"] for name in "BCD") == pytest.approx(1)
    assert sum(row["relegation"] for row in rows.values()) == pytest.approx(going_down)


def test_a_cup_and_a_draft_have_none(club, client, division):
    rows_of(club, division)
    competitions.set_published(club.actor, division, False)
    for each in division, club.drawn(format="knockout"):
        assert Caller(club).status(f"competitions/{each.pk}/chances/") == 404
        assert client.get(f"{each.get_absolute_url()}chances/").status_code == 404
