"""Scores, orders and counts on public pages agree with the facts."""

from datetime import timedelta

from django.utils import timezone

from harness.club import HOME_WINS, QUIET, SHORT, Phone, matches_of
from league.queries.statistics import season_leaders
from league.services.play import key_in, rulings
from league.services.seasons.round_settings import configure_round
from scoring.chain import Record
from tests.web.pages import text_of


def test_an_undated_result_takes_its_place_by_when_it_came(club, client):
    first, second = matches_of(club.drawn("A B", meetings=2, name="Division"))
    cup_tie = club.match("A B", format="knockout", name="Cup")
    rulings.rearrange(club.actor, first, timezone.now() - timedelta(days=30), None)
    rulings.rearrange(club.actor, second, timezone.now() + timedelta(days=30), None)
    for match in first, cup_tie:
        club.win(match, "A")
    rulings.walkover(club.actor, second, 0)
    team = club.league.teams.get(name="A")
    page = client.get(f"{club.league.get_absolute_url()}teams/{team.pk}/")
    assert page.context["played"] == [second, cup_tie, first]


def test_a_shared_first_place_is_no_win_among_the_leaders(club):
    for totals in [2, 2, -4], [4, -2, -2]:
        match = club.match("A B C", "spoil_five", "tables")
        key_in.enter_games(club.actor, match, {(1, 1): Record(report={"totals": totals})})
    (board,) = season_leaders(club.season)[0].boards
    assert [(str(who), figure.basis) for who, figure in board.leaders] == [
        (match.names[0], "1 of 2 games")
    ]


def test_a_best_of_three_shows_the_game_being_played(club, client):
    match = club.match(games=3, best_of=True, rules=SHORT)
    phone, (home, away) = Phone(match), match.names

    def is_shown(one, other):
        pages = f"{match.competition.get_absolute_url()}tv/", match.get_absolute_url()
        return all(f"{home} {one} {away} {other} " in text_of(client.get(each)) for each in pages)

    phone.play(QUIET)
    assert is_shown("0 (24)", "0 (34)")
    phone.play(HOME_WINS)
    assert is_shown("1", "0")
    phone.play(QUIET, game=2)
    assert is_shown("1 (24)", "0 (34)")


def test_the_grid_gives_games_for_a_round_that_is_a_best_of_three(club, client):
    match = club.match(rules=SHORT)
    configure_round(club.actor, match.round, best_of=3)
    for game in 1, 2:
        Phone(match).play(HOME_WINS, game=game)
    assert " 2–0 " in text_of(client.get(f"{match.competition.get_absolute_url()}grid/"))
