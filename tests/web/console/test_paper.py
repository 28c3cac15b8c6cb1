"""What is printed or exported agrees with the facts."""

import csv
from datetime import date, time
from decimal import Decimal

import pytest

from harness.club import entrant, matches_of
from league.services.draws import round_robin
from league.services.people import entrants, withdrawals
from league.services.seasons import seasons
from tests.web.pages import text_of


def draw(club, **calendar):
    round_robin.draw_divisions(club.actor, club.season, meetings=1, seed=1, **calendar)


def printed(club):
    return text_of(club.client().get(club.url(f"seasons/{club.season.pk}/print/fixtures/")))


def exported(club, sheet):
    reply = club.client().get(club.url(f"seasons/{club.season.pk}/{sheet}.csv"))
    return list(csv.DictReader(reply.content.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize(("policy", "status"), [("walkovers", "Walkover"), ("void_all", "Void")])
def test_a_withdrawn_teams_matches_are_off(club, policy, status):
    withdrawals.withdraw(club.actor, entrant(club.drawn("A B C D"), "D"), policy)
    assert printed(club).count("D withdrew") == 3
    theirs = [row for row in exported(club, "fixtures") if "D" in (row["Home"], row["Away"])]
    assert [row["Status"] for row in theirs] == [status] * 3


def test_each_division_has_its_own_night(club):
    club.competition("A B", name="First")
    draw(club, first_night=date(2026, 10, 20), start_time=time(20, 30))
    seasons.publish_divisions(club.actor, club.season)
    club.competition("C D", name="Second")
    draw(club, first_night=date(2026, 10, 22), start_time=time(19))
    page = printed(club)
    assert "First Test League · 2026 · Tuesdays at 20:30" in page
    assert "Second Draft Test League · 2026 · Thursdays at 19:00" in page
    assert [row["Status"] for row in exported(club, "fixtures")] == ["To play", "Draft"]


def test_fixtures_with_no_dates_name_no_night(club):
    club.competition("A B")
    draw(club, start_time=time(20))
    assert "20:00" not in printed(club)
    assert "Dates to be arranged" in printed(club)


def test_byes_and_breaks_are_printed(club):
    club.competition("A B C")
    off = [date(2026, 12, 8), date(2026, 12, 22), date(2026, 12, 29)]
    draw(club, first_night=date(2026, 12, 1), dates_off=off)
    page = printed(club)
    assert [page.count(f"Bye: {name}") for name in "ABC"] == [1, 1, 1]
    assert "Week off: 8 December Week 2: 15 December" in page
    assert "Weeks off: 22 December to 29 December Week 3: 5 January" in page


def test_docked_points_are_explained_wherever_the_table_is(club, client):
    division = club.drawn("A B")
    match = club.win(matches_of(division)[0], "A")
    entrants.adjust_points(club.actor, entrant(division, "A"), Decimal(-1), "A late card")
    sheet = club.client().get(club.url(f"rounds/{match.round_id}/results/"))
    for page in sheet, client.get(club.league.get_absolute_url()):
        assert "* A: −1 for: A late card" in text_of(page)
    row = exported(club, "tables")[0]
    assert (row["Points"], row["Note"]) == ("1", "Includes −1 for: A late card")
