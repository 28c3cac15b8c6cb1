import re

from harness.club import PASSWORD, refused
from league.models import OneTimeLink
from league.services.people import accounts
from tests.web.pages import text_of


def invitation(club):
    return accounts.issue(OneTimeLink.Purpose.INVITE, league=club.league)


def test_an_organiser_cannot_spend_an_invitation_to_their_own_league(club):
    path = invitation(club)
    assert "still unused" in text_of(club.client().post(path))
    with refused("already_organiser"):
        accounts.accept_invitation(club.league.invitations.get(), club.owner)
    assert club.league.invitations.count() == 1


def test_signing_in_from_an_invitation_returns_to_it(club, client):
    path, user = invitation(club), accounts.create_user("Pat", "pat@example.test", PASSWORD)
    sign_in = re.search(r'href="(/sign-in/[^"]*)"', client.get(path).content.decode())[1]
    assert client.post(sign_in, {"username": user.email, "password": PASSWORD}).url == path
    client.post(path)
    assert user.roles.get().league == club.league
