"""A setting is declared on its model, and the form, the API and the service all follow."""

import pytest

from harness.club import refused
from league.api.bodies.competitions import CompetitionSettings
from league.models import Competition, Venue
from league.models.columns import range_of
from league.models.competition_settings import FORMAT_SETTINGS, STANDINGS_SETTINGS
from league.services.seasons import competitions, leagues
from league.services.seasons.round_settings import configure_round
from league.web.forms import field_for
from scoring.tournament.formats import OFFERED

NUMBERS = [
    name
    for name in [*FORMAT_SETTINGS, *STANDINGS_SETTINGS]
    if Competition._meta.get_field(name).get_internal_type().endswith("IntegerField")
    and not Competition._meta.get_field(name).choices
]


@pytest.mark.parametrize("name", NUMBERS)
def test_the_form_the_api_and_the_service_share_each_range(club, name):
    least, most = range_of(Competition, name)
    for field in field_for(Competition, name), CompetitionSettings().fields[name]:
        assert (field.min_value, field.max_value) == (least, most)
    format = next((key for key, each in OFFERED.items() if name in each.settings), "swiss")
    competition = club.competition("", "spoil_five", format)
    for code, value in ("min_value", least - 1), ("max_value", most + 1):
        with refused(code) as refusal:
            competitions.configure(club.actor, competition, **{name: value})
        assert refusal.value.problems[0].field == name


def test_the_service_refuses_a_setting_of_another_format(club):
    with refused("not_for_format"):
        club.competition(format="swiss", third_place=True)


def test_other_rows_are_held_to_their_models_too(club):
    with refused("max_value"):
        leagues.save_venue(club.actor, Venue(league=club.league), name="Hall", capacity=1_000)
    with refused("invalid_choice"):
        leagues.update_league(club.actor, club.league, visibility="secret")
    with refused("max_value"):
        configure_round(club.actor, club.match().round, best_of=27)
