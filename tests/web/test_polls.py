"""What open pages cost the server, and what they may be told from memory."""

from datetime import timedelta

import pytest
from django.test import Client
from pytest_django.asserts import assertTemplateNotUsed

from league import snapshots
from league.services.seasons import leagues
from tests.web.pages import text_of


@pytest.fixture
def match(club, settings):
    settings.POLL_PATIENCE = timedelta(hours=1)
    return club.match()


def poll(client, match, etag='"old"'):
    return client.get(match.competition.get_absolute_url(), headers={"If-None-Match": etag})


def test_the_same_poll_gets_the_same_answer_with_no_query(match, client, django_assert_num_queries):
    for etag, status in [('"old"', 200), (poll(client, match)["ETag"], 304)]:
        first = poll(client, match, etag)
        with django_assert_num_queries(0):
            again = poll(client, match, etag)
        assert (again.status_code, again.content) == (status, first.content)
        assert again.headers == first.headers


def test_an_answer_is_forgotten_once_its_moment_has_passed(club, match, client, settings):
    settings.POLL_PATIENCE = timedelta(0)
    etag = poll(client, match)["ETag"]
    assert poll(client, match, etag).status_code == 304
    club.win(match, "A")
    assert poll(client, match, etag).status_code == 200


def test_a_page_that_is_opened_afresh_is_never_answered_from_memory(club, match, client):
    address = match.competition.get_absolute_url()
    assert client.get(address).status_code == 200
    leagues.update_league(club.actor, club.league, visibility="private")
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("secret", ["private league", "draft"])
def test_what_only_an_organiser_may_see_is_never_repeated(club, match, secret):
    server = club.client()  # Each test client has its own copy of the middleware.
    assert poll(server, match, '"kept while it was public"').status_code == 200
    if secret == "draft":
        club.league.competitions.update(is_published=False)
    else:
        leagues.update_league(club.actor, club.league, visibility="private")
    assert poll(server, match).status_code == 200
    server.cookies.clear()
    assert poll(server, match).status_code == 404


def test_a_table_is_not_drawn_again_until_its_snapshot_is_built(club, match, settings):
    settings.SNAPSHOT_PATIENCE = timedelta(hours=1)
    etag = poll(Client(), match)["ETag"]
    club.win(match, "B")
    with assertTemplateNotUsed("public/standings.html"):
        assert poll(Client(), match, etag).status_code == 304
    snapshots.sweep()
    assert "1 B" in text_of(poll(Client(), match, etag))
