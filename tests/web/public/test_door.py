"""The page behind the door's QR code."""

import re

from harness.club import Club
from league.services import draws
from league.services.seasons import leagues
from tests.web.pages import text_of


def door(club, pk):
    return f"{club.league.get_absolute_url()}door/{pk}/"


def test_a_draft_waits_just_as_an_id_that_is_nobodys_or_another_leagues(club, client):
    cup = club.competition("Squirrels Badgers", format="knockout", name="Secret Cup")
    draws.draw(club.actor, cup)
    theirs = Club("Other League").drawn()
    pages = [client.get(door(club, pk)) for pk in (cup.pk, theirs.pk, 999_999)]
    alike = {(each.status_code, re.sub('data-etag="[^"]*"', "", each.text)) for each in pages}
    assert [status for status, _ in alike] == [200]  # Each address has an ETag of its own.
    assert "your seat will appear" in text_of(pages[0])
    assert client.get(f"{cup.get_absolute_url()}seats/").status_code == 404


def test_a_private_league_has_no_door(club, client):
    cup = club.drawn(format="knockout")
    codes = club.url(f"competitions/{cup.pk}/night/codes/")
    assert door(club, cup.pk) in club.client().get(codes).content.decode()
    leagues.update_league(club.actor, club.league, visibility="private")
    assert client.get(door(club, cup.pk)).status_code == 404
    assert door(club, cup.pk) not in club.client().get(codes).content.decode()
