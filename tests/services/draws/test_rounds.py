"""A round's own date and card, and which round the room is playing."""

from datetime import date, time, timedelta

import pytest
from django.utils import timezone

from harness.club import HOME_WINS, SHORT, Phone, fresh, matches_of, table
from league.models import Team
from league.queries.listings import start_of_tonight
from league.queries.rounds import current_round, match_at_table
from league.services import draws
from league.services.draws import round_robin
from league.services.people import entrants, links
from league.services.play import rulings
from league.services.seasons.round_settings import configure_round


@pytest.fixture
def tonight(club):
    return start_of_tonight(club.league).date()


def three_weeks(club, first_night=None, **more):
    division = club.competition("A B", rules=SHORT)
    round_robin.draw_divisions(club.actor, club.season, meetings=3, first_night=first_night, **more)
    return matches_of(division)


def now(match):
    """The current round, which must also be the one that the table's code opens."""
    number = current_round(match.competition).number
    assert match_at_table(match.competition, 1).round.number == number
    return number


def test_a_match_that_is_put_off_does_not_keep_its_week_the_current_one(club, tonight):
    first, second, _ = three_weeks(club, tonight + timedelta(days=3))
    rulings.postpone(club.actor, first)
    assert now(first) == 2
    rulings.rearrange(club.actor, first, second.starts_at + timedelta(days=1), None)
    assert now(first) == 2
    for played, then in [(second, 1), (first, 3)]:
        club.win(played, "A")
        assert now(first) == then


def test_nor_does_last_weeks_late_card(club, tonight):
    first, *_ = three_weeks(club, tonight - timedelta(weeks=1))
    assert now(first) == 2


@pytest.mark.parametrize("days", [0, 3])
def test_a_first_round_with_a_date_comes_before_those_with_none(club, tonight, days):
    first, *_ = three_weeks(club)
    configure_round(club.actor, first.round, date=tonight + timedelta(days=days))
    assert now(first) == 1


def test_an_earlier_weeks_replay_does_not_close_a_later_match_to_its_table(club):
    first, second, _ = three_weeks(club)
    code = links.for_tables(first.competition, 1)[1]
    Phone(fresh(rulings.replay(club.actor, first)), code).play(HOME_WINS)
    phone = Phone(second, code)
    phone.play(HOME_WINS)
    assert phone.verdict(1).status_code == 200


def test_a_moved_round_keeps_its_time_whatever_later_draws_chose(club):
    first, *_ = three_weeks(club, date(2027, 1, 5), start_time=time(19, 30))
    club.league.seasons.update(start_time=time(21))
    configure_round(club.actor, fresh(first).round, date=date(2027, 4, 6))
    local = timezone.localtime(fresh(first).starts_at, club.league.zone)
    assert (local.date(), local.time()) == (date(2027, 4, 6), time(19, 30))


def test_a_start_time_given_with_no_dates_is_kept_for_when_they_come(club):
    first, *_ = three_weeks(club, start_time=time(19, 30))
    configure_round(club.actor, fresh(first).round, date=date(2027, 1, 5))
    assert timezone.localtime(fresh(first).starts_at, club.league.zone).time() == time(19, 30)


def test_the_final_keeps_its_settings_when_a_latecomer_adds_a_round(club):
    cup = club.drawn("A B C D", format="knockout")
    configure_round(club.actor, cup.rounds.last(), best_of=3, target=300, date=date(2027, 5, 1))
    entrants.enter(club.actor, cup, [Team.objects.create(league=club.league, name="E")])
    *earlier, final = cup.rounds.values_list("best_of", "target", "date")
    assert (earlier, final) == ([(None, None, None)] * 2, (3, 300, date(2027, 5, 1)))


def test_a_bye_is_booked_by_its_rounds_card(club):
    swiss = club.competition("A B C", format="swiss")
    drawn = draws.draw_next_round(club.actor, swiss, 1)
    configure_round(club.actor, drawn, best_of=3)
    assert table(swiss, "games_for")[0] == (str(drawn.sitting_out.get()), 2)


def test_a_walkover_is_a_win_in_a_round_of_fewer_games(club):
    match = club.match(games=5, walkover_games_against=2)
    configure_round(club.actor, match.round, best_of=1)
    rulings.walkover(club.actor, match, 0)
    assert [side.games_won for side in fresh(match).sides.all()] == [1, 0]
