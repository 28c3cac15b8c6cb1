from harness.club import matches_of
from league.models import Team
from league.services import draws
from league.services.people import entrants
from league.services.people.teams_and_players import save_team
from league.services.seasons import competitions


def test_each_first_step_is_ticked_in_turn_and_the_list_goes_with_the_first_result(club):
    owner = club.client()

    def done():
        steps = owner.get(club.url()).context["first_steps"]
        return "".join("x" if each.is_done else "-" for each in steps)

    assert done() == "------"
    cup = club.competition("", format="knockout")
    assert done() == "x-----"
    teams = [save_team(club.actor, Team(league=club.league), name=name) for name in "AB"]
    entrants.enter(club.actor, cup, teams)
    assert done() == "xx----"
    draws.draw(club.actor, cup)
    assert done() == "xxx---"
    competitions.set_published(club.actor, cup, True)
    assert done() == "xxxx--"
    for step in owner.get(club.url()).context["first_steps"]:
        assert owner.get(step.address).status_code == 200
    assert done() == "xxxxx-"
    assert "Getting started" in owner.get(club.url()).text
    club.win(matches_of(cup)[0], "A")
    assert "Getting started" not in owner.get(club.url()).text
