"""A side's own page leads to each result on which it still has a say."""

from datetime import timedelta

from django.db.models import F

from harness.club import HOME_WINS, SHORT, Phone, own_phone
from league.models import Match


def confirmed(club, *, on_own_link):
    match = club.match(rules=SHORT)
    shared, losers = Phone(match), own_phone(match, match.names[1])
    shared.play(HOME_WINS)
    assert (losers if on_own_link else shared).verdict(1).status_code == 200
    return losers.link.get_absolute_url()


def listed(client, address):
    page = client.get(address).text
    return [each for each in ("Results to check", "Played") if f"<h2>{each}</h2>" in page]


def test_one_confirmed_on_a_shared_link_is_listed_until_its_time_is_up(club, client):
    address = confirmed(club, on_own_link=False)
    assert listed(client, address) == ["Results to check"]
    Match.objects.update(reported_at=F("reported_at") - timedelta(days=3))
    assert listed(client, address) == ["Played"]


def test_one_confirmed_on_its_own_link_is_not(club, client):
    address = confirmed(club, on_own_link=True)
    assert listed(client, address) == ["Played"]
