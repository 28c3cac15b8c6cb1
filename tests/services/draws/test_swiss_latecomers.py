import pytest

from harness.club import entrant, matches_of
from league.services import draws
from league.services.people import entrants


def finish_round(club, swiss, number):
    for match in matches_of(swiss, round__number=number):
        club.win(match, match.names[0])


def bye_in_round(club, swiss, number):
    return str(draws.draw_next_round(club.actor, swiss, number).sitting_out.get())


@pytest.mark.parametrize("names", ["A B", "A B C D", "A B C D E F"])
def test_a_latecomer_is_seated_and_the_bye_goes_to_someone_who_has_played(club, names):
    swiss = club.drawn(names, format="swiss")
    finish_round(club, swiss, 1)
    entrants.enter(club.actor, swiss, [club.league.teams.create(name="Late")])
    swiss.entrants.filter(team__name="Late").update(lot=2**31 - 1)  # Last among its equals.
    assert bye_in_round(club, swiss, 2) in names.split()


def test_missing_a_round_does_not_earn_the_next_ones_bye(club):
    swiss = club.drawn("A B C D E", format="swiss")
    finish_round(club, swiss, 1)
    away = entrant(swiss, matches_of(swiss)[0].names[1])
    swiss.entrants.filter(pk=away.pk).update(lot=2**31 - 1)
    entrants.take_register(club.actor, swiss, went=[away.pk])
    draws.draw_next_round(club.actor, swiss, 2)
    finish_round(club, swiss, 2)
    entrants.take_register(club.actor, swiss, came=[away.pk])
    assert bye_in_round(club, swiss, 3) != str(away)
