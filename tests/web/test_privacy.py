import io
import re
from datetime import timedelta

import openpyxl
import pytest
from icalendar import Calendar

from harness.club import Phone, matches_of
from league.models import League, Link, Player, Snapshot, Team, Venue
from league.services.people.teams_and_players import save_player
from league.services.seasons import competitions, leagues
from tests.web.lived_in import live_in
from tests.web.pages import crawl, text_of

pytestmark = pytest.mark.slow


def contents(reply):
    if "spreadsheetml" not in reply["Content-Type"]:
        return reply.content.decode()
    workbook = openpyxl.load_workbook(io.BytesIO(reply.content))
    return " ".join(str(cell) for sheet in workbook for row in sheet.values for cell in row)


def exports(club):
    names = ["export.xlsx", "tables.csv", "fixtures.csv", "results.csv"]
    return [club.client().get(club.url(f"seasons/{club.season.pk}/{name}")) for name in names]


@pytest.mark.parametrize(("shown", "as_"), [("hidden", "Player {}"), ("short", "Ann O.")])
def test_a_hidden_name_is_on_no_page_feed_export_pad_or_snapshot(
    club, client, settings, shown, as_
):
    *_, night = live_in(club)
    start = club.league.get_absolute_url()
    assert any(
        "Ann Of1" in contents(each) for each in crawl(client, start, most_of_a_kind=4).values()
    )
    # Even a reader who would wait for the task, or be given a page a second old, must not see it.
    settings.SNAPSHOT_PATIENCE = settings.LIVE_SCORE_PATIENCE = timedelta(hours=1)
    player = club.league.players.get(name="Ann Of1")
    save_player(club.actor, player, shown=shown)

    replies = [*crawl(client, start, most_of_a_kind=4).values(), *exports(club)]
    everything = " ".join(map(contents, replies))
    everything += str([Phone(match).card() for match in matches_of(night)])
    everything += str(list(Snapshot.objects.values_list("data")))
    assert as_.format(player.pk) in everything
    assert "Ann Of1" not in everything


def test_no_public_page_has_a_private_link_or_contact_details(club, client):
    live_in(club)
    club.client().get(club.url(f"seasons/{club.season.pk}/print/links/"))
    everything = " ".join(map(contents, crawl(client, "/", most_of_a_kind=4).values()))
    secrets = [
        *Link.objects.values_list("token", flat=True),
        "secret@example.test",
        "0123 456",
        club.owner.email,
    ]
    assert len(secrets) > 20
    assert [each for each in secrets if each in everything] == []


def test_an_unlisted_league_is_readable_but_kept_from_lists_and_search_engines(club, client):
    address = club.drawn().get_absolute_url()
    assert "X-Robots-Tag" not in client.get(address)
    leagues.update_league(club.actor, club.league, visibility=League.Visibility.UNLISTED)
    for page in (address, club.league.get_absolute_url(), f"{address}calendar.ics"):
        assert client.get(page)["X-Robots-Tag"] == "noindex"
    assert "Test League" not in text_of(client.get("/"))


def test_a_league_made_private_is_gone_at_once_though_its_pages_were_kept(club, client):
    live_in(club)
    start = club.league.get_absolute_url()
    pages = [each for each in crawl(client, start) if each.startswith(start)]
    leagues.update_league(club.actor, club.league, visibility=League.Visibility.PRIVATE)
    owner = club.client()
    for address in pages:
        assert (owner.get(address).status_code, client.get(address).status_code) == (200, 404)


def test_a_stranger_never_gets_the_draft_that_an_organiser_just_looked_at(club, client):
    match = club.match(["Secret Squirrels: Sam, Sue", "B"])
    competitions.set_published(club.actor, match.competition, False)
    base, draft = club.league.get_absolute_url(), match.competition.get_absolute_url()
    for address in [
        draft,
        match.get_absolute_url(),
        *(draft + each for each in ("matches/", "tv/", "embed/", "calendar.ics")),
    ]:
        assert (club.client().get(address).status_code, client.get(address).status_code) == (
            200,
            404,
        )
    assert client.get(f"{base}teams/{Team.objects.first().pk}/").status_code == 404
    assert client.get(f"{base}players/{Player.objects.first().pk}/").status_code == 404
    assert "Squirrels" not in " ".join(map(contents, crawl(client, base).values()))


def test_names_stay_text_in_every_page_calendar_and_spreadsheet(club):
    live_in(club, name=lambda name: f'=1+1"><script>{name}')
    # No form lets a line break into a name, but nothing downstream may rely on that.
    Venue.objects.update(address="1 High St\r\nBEGIN:VEVENT")
    League.objects.update(name="<script>Evil\r\nSet-Cookie: a=b")
    pages = crawl(club.client(), club.url())
    assert len(pages) > 120
    for address, reply in pages.items():
        kind = reply["Content-Type"]
        assert reply.status_code == 200, address
        if "html" in kind:
            assert "<script>" not in reply.content.decode(), address
        elif "calendar" in kind:
            assert all("uid" in each for each in Calendar.from_ical(reply.content).walk("VEVENT"))
        elif "csv" in kind:
            assert "'=1+1" in contents(reply)
            assert not re.search(r'(^|,|\n)"?=', contents(reply))
        elif "spreadsheetml" in kind:
            cells = [
                c
                for sheet in openpyxl.load_workbook(io.BytesIO(reply.content))
                for row in sheet
                for c in row
            ]
            assert {cell.data_type for cell in cells if str(cell.value).startswith("=1+1")} == {"s"}
