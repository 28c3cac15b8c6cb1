import pytest

from harness.club import Phone, between, codes, fresh, matches_of, own_phone, refused, table
from league.queries.history import history_of
from league.services import draws
from league.services.play import match_scores, rulings
from league.services.seasons import competitions
from league.services.verifying import verify
from scoring.tournament.match_score import MatchScore
from scoring.tournament.points import SCHEMES

BY_TABLES = SCHEMES["tables_and_match"].points.as_json()


def score(club, match, games=None, tables=None):
    match_scores.give_score(club.actor, match, MatchScore(games, tables))
    return fresh(match)


def figures(match):
    match = fresh(match)
    return match.status, [match.figure(side) for side in match.sides.all()]


def test_a_score_feeds_the_table_and_survives_verifying(club):
    match = club.match(tables=3, games=3, points=SCHEMES["win_and_half_per_game"].points.as_json())
    home, away = match.names
    assert figures(score(club, match, (5, 4))) == ("confirmed", ["5", "4"])
    assert table(match.competition, "points", "games_for", "games_against") == [
        (home, "9/2", 5, 4),
        (away, "2", 4, 5),
    ]
    assert history_of(fresh(match))[0].what == "Match score given: 5–4."
    assert list(verify()) == []


def test_a_score_that_is_off_the_card_changes_nothing(club):
    match = club.match(tables=3, games=3)
    with refused("off_the_card", "3 games at each of 3 tables"):
        score(club, match, (5, 5))
    assert (figures(match), match.events.count()) == (("scheduled", ["", ""]), 0)


def test_a_captains_score_is_provisional_until_the_other_gives_the_same(club):
    match = club.match(games=9)
    home, away = (own_phone(match, name) for name in match.names)
    for _ in range(2):
        assert home.post("score", {"games_won": [5, 4]}).json()["status"] == "provisional"
    assert codes(home.verdict(0)) == ["own_report"]
    assert codes(away.post("score", {"games_won": [4, 5]})) == ["other_result"]
    assert away.post("score", {"games_won": [5, 4]}).json()["status"] == "confirmed"
    assert codes(home.post("score", {"games_won": [9, 0]})) == ["settled"]


def test_a_disputed_score_leaves_the_table_and_stays_disputed_when_changed(club):
    match = club.match(games=9)
    home, away = (own_phone(match, name) for name in match.names)
    home.post("score", {"games_won": [5, 4]})
    away.verdict(1, agrees=False)
    assert home.post("score", {"games_won": [6, 3]}).json()["status"] == "disputed"
    assert {played for _, played in table(match.competition, "played")} == {0}


def test_it_stands_until_the_games_are_all_in_and_then_gives_way(club):
    match = club.match(games=3)
    home, away = match.names
    score(club, match, (2, 1))
    for game in 1, 2:
        assert figures(club.win(match, away, (1, game))) == ("confirmed", ["2", "1"])
    assert figures(club.win(match, home, (1, 3))) == ("confirmed", ["1", "2"])
    with refused("has_games", "1–2"):
        score(club, match, (3, 0))
    assert list(verify()) == []


def test_it_cannot_take_away_games_that_are_entered(club):
    match = club.match(games=3)
    club.win(match, match.names[1])
    with refused("has_games"):
        score(club, match, (3, 0))


def test_taking_it_back_leaves_the_match_to_play(club):
    match = score(club, club.match(games=9), (5, 4))
    with refused("play_has_begun"):
        draws.scrap(club.actor, match.competition)
    match_scores.take_back_score(club.actor, match)
    assert figures(match) == ("scheduled", ["", ""])
    draws.scrap(club.actor, match.competition)


def test_a_walkover_covers_a_score_until_it_is_restored(club):
    match = score(club, club.match(games=9), (5, 4))
    rulings.walkover(club.actor, match, 1)
    with refused("not_played"):
        score(club, match, (6, 3))
    rulings.restore(club.actor, match)
    assert figures(match) == ("confirmed", ["5", "4"])


def test_it_moves_a_bracket_on_and_so_does_its_correction(club):
    cup = club.drawn("A B C D", format="knockout", games=5, best_of=True)
    one, other = matches_of(cup)
    score(club, one, (3, 1))
    score(club, other, (0, 3))
    assert between(cup, one.names[0], other.names[1]).round.name == "Final"
    score(club, one, (2, 3))
    assert between(cup, one.names[1], other.names[1]).round.name == "Final"


def test_where_points_go_by_tables_those_are_given(club):
    match = club.match(tables=3, games=3, points=BY_TABLES)
    with refused("tables_needed"):
        score(club, match, (5, 4))
    assert figures(score(club, match, tables=(1, 2))) == ("confirmed", ["1", "2"])
    assert table(match.competition) == [(match.names[1], "4"), (match.names[0], "1")]


def test_points_cannot_change_to_go_by_what_the_scores_lack(club):
    match = score(club, club.match(tables=3, games=3), (5, 4))
    with refused("scores_lack", "tables"):
        competitions.configure(club.actor, match.competition, points=BY_TABLES)
    score(club, match, (5, 4), (2, 1))
    competitions.configure(club.actor, match.competition, points=BY_TABLES)
    assert [points for _, points in table(match.competition)] == ["4", "1"]


@pytest.mark.parametrize("settings", [{"seats": 3}, {"seats": 2}])
def test_a_match_that_goes_by_chips_takes_none(club, settings):
    match = club.match("A B C", "spoil_five", "tables", **settings)
    with refused("not_for_format"):
        score(club, match, (1, 0))


def test_an_open_ended_match_plays_on_until_its_score_is_given(club):
    match = club.match(open_ended=True)
    phone = Phone(match)
    for game, winner in enumerate([0, 1, 0, 0], 1):
        assert phone.send("report", game=game, result={"winners": [winner]}).status_code == 201
    assert figures(match) == ("playing", ["3", "1"])
    assert phone.post("score", {"games_won": [3, 1]}).json()["match_score"] == [3, 1]
    assert figures(club.win(match, match.names[1], (1, 4))) == ("confirmed", ["2", "2"])
    assert list(verify()) == []


def test_an_organiser_who_gives_a_disputed_score_again_ends_the_dispute(club):
    match = club.match(games=9)
    home, away = (own_phone(match, name) for name in match.names)
    assert home.post("score", {"games_won": [5, 4]}).status_code == 200
    away.verdict(1, agrees=False)
    assert figures(match)[0] == "disputed"
    assert figures(score(club, match, (5, 4))) == ("confirmed", ["5", "4"])
