import re

from harness.club import Club, codes
from league.models import ApiToken, Organiser
from league.services.people import accounts, tokens
from tests.api.callers import Caller, token_of


def test_a_token_is_shown_once_and_works_until_it_is_revoked(club):
    console = club.client()
    made = console.post(club.url("tokens/"), {"name": "Website"})
    [secret] = re.findall(r"beermat_[0-9a-f]{40}", made.text)
    assert "no-store" in made["Cache-Control"]
    listed = console.get(club.url("tokens/")).text
    assert "Website" in listed
    assert secret not in listed + str(ApiToken.objects.values()) + str(club.league.log.values())

    program = Caller(club, f"Bearer {secret}")
    program.do("POST", "teams/", {"name": "The Crown"})
    assert club.league.log.first().user == club.owner
    console.post(club.url(f"tokens/{ApiToken.objects.get().pk}/revoke/"))
    reply = program.ask("POST", "teams/", {"name": "The Bell"})
    assert (reply.status_code, codes(reply)) == (401, ["authentication_failed"])


def test_a_token_goes_with_its_organisers_role(club):
    role = Organiser.objects.create(league=club.league, user=Club("Other").owner)
    program = Caller(club, f"Bearer {tokens.issue(role, 'Theirs')}")
    assert program.status("") == 200
    accounts.remove_organiser(club.actor, role)
    assert program.status("") == 401


def test_the_owner_can_revoke_anyones_token_and_others_only_their_own(club):
    other = Club("Other")
    role = Organiser.objects.create(league=club.league, user=other.owner)
    owners, theirs, elsewhere = (
        club.url(f"tokens/{tokens.find(secret).pk}/revoke/")
        for secret in (token_of(club), tokens.issue(role, "Theirs"), token_of(other))
    )
    assert other.client().post(owners).status_code == 404
    assert club.client().post(elsewhere).status_code == 404
    assert other.client().get(theirs).status_code == 200
    assert club.client().post(theirs).status_code == 302
    assert not role.tokens.exists()
