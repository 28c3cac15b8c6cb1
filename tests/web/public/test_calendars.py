from datetime import UTC, date, datetime, time
from urllib.parse import quote

import pytest
from icalendar import Calendar

from harness.club import entrant, matches_of
from league.models import League, Venue
from league.services.draws import round_robin
from league.services.people import withdrawals
from league.services.people.teams_and_players import save_team
from league.services.play import rulings
from league.services.seasons import competitions, leagues, seasons
from league.services.seasons.round_settings import configure_round
from tests.web.pages import form_values, submit, text_of


@pytest.fixture
def division(club):
    """Two matches at 20:30 in Dublin, either side of its change of clocks."""
    made = club.competition("A B")
    pub = leagues.save_venue(club.actor, Venue(league=club.league, name="Crown"))
    club.league.teams.update(venue=pub)
    round_robin.draw_divisions(
        club.actor, club.season, meetings=2, first_night=date(2026, 10, 20), start_time=time(20, 30)
    )
    seasons.publish_divisions(club.actor, club.season)
    return made


def events(client, competition):
    feed = client.get(f"{competition.get_absolute_url()}calendar.ics")
    return Calendar.from_ical(feed.content).walk("VEVENT")


def test_every_change_to_an_event_raises_its_sequence(club, client, division):
    actor, match, team = club.actor, matches_of(division)[0], entrant(division, "A")
    changes = [
        lambda: rulings.walkover(actor, match, 0),
        lambda: rulings.restore(actor, match),
        lambda: rulings.void(actor, match),
        lambda: rulings.restore(actor, match),
        lambda: withdrawals.withdraw(actor, team, "walkovers"),
        lambda: withdrawals.reinstate(actor, team),
        lambda: leagues.save_venue(actor, match.venue, name="Anchor"),
        lambda: save_team(actor, team.team, name="Aces"),
        lambda: competitions.configure(actor, division, name="Premier"),
        lambda: configure_round(actor, match.round, name="Opening night"),
        lambda: configure_round(actor, match.round, date=date(2026, 10, 21)),
        lambda: leagues.update_league(actor, club.league, time_zone="UTC", keep_clock_times=True),
    ]
    shown = ("status", "summary", "description", "location", "dtstart")
    for number, change in enumerate(changes):
        before = events(client, division)[0]
        change()
        after = events(client, division)[0]
        assert [after[key] for key in shown] != [before[key] for key in shown], number
        assert after["sequence"] > before["sequence"], number


def test_the_sequence_is_never_below_the_count_of_moves_that_release_0_1_gave(
    club, client, division
):
    match = matches_of(division)[0]
    for day in range(1, 21):
        rulings.rearrange(club.actor, match, datetime(2027, 1, day, 20, tzinfo=UTC), None)
    assert events(client, division)[0]["sequence"] > matches_of(division)[0].times_moved == 20


@pytest.mark.parametrize(("answer", "hours"), [("yes", [0, 0]), ("no", [19, 20])])
def test_a_new_time_zone_asks_what_becomes_of_the_fixtures(club, client, division, answer, hours):
    owner, address = club.client(), club.url("settings/")
    asked = submit(owner, address, time_zone="America/New_York")
    assert asked.context["form"].has_error("keep_clock_times")
    assert League.objects.get().time_zone == "Europe/Dublin"
    owner.post(address, {**form_values(asked), "keep_clock_times": answer})
    assert League.objects.get().time_zone == "America/New_York"
    assert [each.start.hour for each in events(client, division)] == hours


def test_a_calendar_is_offered_by_address_and_to_google(club, client, division):
    base, team = club.league.get_absolute_url(), club.league.teams.first()
    for page, feed in [
        (f"{division.get_absolute_url()}matches/", division.get_absolute_url()),
        (f"{base}teams/{team.pk}/",) * 2,
        (f"{base}venues/{team.venue_id}/",) * 2,
    ]:
        html, address = client.get(page).content.decode(), f"//testserver{feed}calendar.ics"
        assert f'value="http:{address}"' in html
        assert f"calendar.google.com/calendar/r?cid={quote(f'webcal:{address}', safe='')}" in html


def test_a_private_leagues_calendar_is_offered_only_as_a_file(club, division):
    leagues.update_league(club.actor, club.league, visibility="private")
    html = club.client().get(f"{division.get_absolute_url()}matches/").content.decode()
    assert "calendar.ics" in html
    assert "webcal" not in html


def test_an_empty_calendar_is_not_offered(club, client):
    undated, base = club.drawn("A B"), club.league.get_absolute_url()
    pub = leagues.save_venue(club.actor, Venue(league=club.league, name="Crown"))
    for page in [
        f"{undated.get_absolute_url()}matches/",
        f"{base}teams/{club.league.teams.first().pk}/",
        f"{base}venues/{pub.pk}/",
    ]:
        reply = client.get(page)
        assert reply.status_code == 200
        assert "calendar" not in text_of(reply).lower()
