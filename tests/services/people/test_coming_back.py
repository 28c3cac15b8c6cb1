"""A withdrawal is taken back."""

from datetime import timedelta
from itertools import product

import pytest
from django.core.management import call_command
from django.utils import timezone

from harness.club import QUIET, Phone, between, entrant, fresh, matches_of, refused, table
from league.models import Entrant
from league.services import draws
from league.services.people import entrants
from league.services.people.withdrawals import reinstate, withdraw
from league.services.play import rulings
from tests.services.draws.test_cups import beat, cup_of, places, to_play

POLICIES = Entrant.Withdrawal.values


def state_of(competition):
    return table(competition, "points", "games_for", "withdrawn"), [
        (match.names, match.status, [side.place for side in match.sides.all()])
        for match in matches_of(competition)
    ]


@pytest.fixture
def division(club):
    """In mid-season, with A's matches in every state."""
    division = club.drawn("A B C D", meetings=2)
    division.matches.update(starts_at=timezone.now() + timedelta(days=7))
    for match in matches_of(division, round__number__lte=3):
        club.win(match, match.names[0])
    later = {
        name: next(m for m in matches_of(division, status="scheduled") if {*m.names} == {"A", name})
        for name in "BCD"
    }
    club.win(later["B"], "A")
    rulings.walkover(club.actor, later["C"], 0)
    Phone(later["D"]).play(QUIET)
    return division


@pytest.mark.parametrize("policy", POLICIES)
def test_every_match_stands_again_as_it_did(club, division, policy):
    before = state_of(division)
    for _ in range(2):
        withdraw(club.actor, entrant(division, "A"), policy)
        assert state_of(division)[1] != before[1]
        reinstate(club.actor, entrant(division, "A"))
        assert state_of(division) == before
    call_command("verify")


@pytest.mark.parametrize(("returners", "leavers"), list(product(POLICIES, repeat=2)))
@pytest.mark.parametrize("rival", "BD")
def test_matches_against_another_leaver_fall_under_that_leavers_terms(
    club, division, returners, leavers, rival
):
    withdraw(club.actor, entrant(division, rival), leavers)
    as_if_a_had_stayed = state_of(division)
    reinstate(club.actor, entrant(division, rival))

    withdraw(club.actor, entrant(division, "A"), returners)
    withdraw(club.actor, entrant(division, rival), leavers)
    reinstate(club.actor, entrant(division, "A"))
    assert state_of(division) == as_if_a_had_stayed


def test_a_ruling_made_since_stands(club):
    division = club.drawn("A B C")
    withdraw(club.actor, entrant(division, "A"), "walkovers")
    rulings.void(club.actor, between(division, "A", "B"))
    reinstate(club.actor, entrant(division, "A"))
    assert [between(division, "A", name).status for name in "BC"] == ["void", "scheduled"]


def test_someone_unticked_by_mistake_is_back_in_the_cup_at_the_same_match(club):
    cup = cup_of(club, "A B C D")
    semi = between(cup, "A", "D")
    beat(club, cup, "BC")
    entrants.take_register(club.actor, cup, went=[entrant(cup, "A").pk])
    assert to_play(cup) == ["BD"]
    reinstate(club.actor, entrant(cup, "A"))
    assert (to_play(cup), between(cup, "A", "D")) == (["AD"], semi)
    beat(club, cup, "AD", "AB")
    assert places(cup) == {"A": 1, "B": 2, "C": 3, "D": 3}


def test_nobody_comes_back_into_a_cup_that_has_gone_on_without_them(club):
    cup = cup_of(club, "A B C D")
    withdraw(club.actor, entrant(cup, "A"), "walkovers")
    beat(club, cup, "BC")
    Phone(between(cup, "B", "D")).play(QUIET)
    with refused("play_has_begun"):
        reinstate(club.actor, entrant(cup, "A"))
    assert entrant(cup, "A").withdrawal
    assert between(cup, "A", "D").is_walkover


def test_a_closed_round_is_not_reopened(club):
    night = club.drawn("A B C D", format="swiss")
    [given_up] = [each for each in matches_of(night) if "A" in each.names]
    withdraw(club.actor, entrant(night, "A"), "walkovers")
    for match in matches_of(night, status="scheduled"):
        club.win(match, match.names[0])
    draws.draw_next_round(club.actor, night, 2)
    reinstate(club.actor, entrant(night, "A"))
    assert fresh(given_up).is_walkover
    assert entrant(night, "A").is_present


def test_only_a_withdrawal_can_be_taken_back(club):
    with refused("not_withdrawn"):
        reinstate(club.actor, entrant(club.drawn("A B"), "A"))
