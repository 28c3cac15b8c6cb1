"""A division's fixtures, match cards and table."""

from datetime import date, datetime, time
from decimal import Decimal

import pytest

from harness.club import (
    QUIET,
    Phone,
    between,
    codes,
    entrant,
    fresh,
    matches_of,
    own_phone,
    refused,
    snapshot,
    table,
)
from league.models import Match, Status
from league.queries.venues import clashes, spare_nights
from league.services.draws import round_robin
from league.services.people import entrants, rosters, withdrawals
from league.services.play import key_in, rulings
from league.services.seasons import competitions, seasons
from league.spreadsheets.roster import read_roster
from scoring.chain import Record
from scoring.tournament.points import SCHEMES

FIRST_NIGHT = date(2027, 1, 5)


def draw_at_pubs(club, *pubs):
    rows = [f"{name},1,{pub}" for name, pub in zip("ABCD", pubs, strict=True)]
    roster = read_roster("\n".join(["Team,Division,Pub", *rows]))
    rosters.import_roster(club.actor, club.season, roster, game="spades")
    round_robin.draw_divisions(club.actor, club.season, meetings=2, first_night=FIRST_NIGHT, seed=1)
    return club.season.competitions.get()


def key_in_games(club, match, winners):
    games = {
        (1, number): Record(report={"winners": [match.names.index(name)]})
        for number, name in enumerate(winners, 1)
    }
    key_in.enter_games(club.actor, match, games)


def test_a_pub_that_cannot_hold_its_teams_is_reported_with_spare_weeks(club):
    draw_at_pubs(club, "Crown", "Crown", "Crown", "Plough")
    with refused("clash", naming="Crown"):
        seasons.publish_divisions(club.actor, club.season)
    assert len(clashes(club.season)) == 3  # Nine home matches in six weeks.
    for week, clash in enumerate(clashes(club.season)):
        match = clash.matches[0]
        spare = spare_nights(match, FIRST_NIGHT)[0]
        assert spare == [date(2027, 2, 16), date(2027, 2, 23), date(2027, 3, 2)][week]
        starts_at = datetime.combine(spare, time(20), club.league.zone)
        rulings.rearrange(club.actor, match, starts_at, match.venue)
    seasons.publish_divisions(club.actor, club.season)
    assert club.season.competitions.get().is_published


def test_a_match_is_moved_to_a_closed_pub_only_if_the_organiser_insists(club):
    match = matches_of(draw_at_pubs(club, *"WXYZ"))[0]
    match.venue.closed_dates = ["2027-06-01"]
    starts_at = datetime(2027, 6, 1, 20, tzinfo=club.league.zone)
    with refused("clash", naming="1 June 2027"):
        rulings.rearrange(club.actor, match, starts_at, match.venue)
    rulings.rearrange(club.actor, match, starts_at, match.venue, anyway=True)
    assert fresh(match).starts_at == starts_at


def test_a_draft_can_be_drawn_again_and_is_out_of_a_teams_reach_until_published(club):
    division = draw_at_pubs(club, *"WXYZ")
    round_robin.draw_divisions(club.actor, club.season, meetings=1)
    assert Match.objects.count() == 6
    phone = own_phone(between(division, "A", "B"), "A")
    assert phone.send("hand", number=1, hand=QUIET).status_code == 404
    seasons.publish_divisions(club.actor, club.season)
    assert phone.catch_up().card()["status"] == Status.SCHEDULED
    with refused("nothing_to_draw"):
        round_robin.draw_divisions(club.actor, club.season, meetings=1)


def test_a_team_left_out_of_the_fixtures_cannot_be_checked_in_to_play_nobody(club):
    division = club.competition("A B C")
    absent = [entrant(division, "C").pk]
    entrants.take_register(club.actor, division, went=absent)
    round_robin.draw_divisions(club.actor, club.season, meetings=1)
    with refused("already_drawn", naming="C"):
        entrants.take_register(club.actor, division, came=absent)


def test_a_best_of_three_stops_at_two_and_a_correction_can_make_the_third_needless(club):
    match = club.match(games=3, best_of=True)
    key_in_games(club, match, "ABB")
    key_in_games(club, match, "AA")
    assert table(match.competition, "points", "games_for") == [("A", "2", 2), ("B", "0", 0)]
    assert [game.counts for game in match.games.all()] == [True, True, False]


def test_no_game_begins_once_a_best_of_three_is_won(club):
    phone = Phone(club.match(games=3, best_of=True))
    for game in (1, 2):
        phone.send("report", game=game, result={"winners": [0]})
    assert codes(phone.send("hand", game=3, number=1, hand=QUIET)) == ["no_game"]


def test_of_a_match_abandoned_at_two_nil_and_replayed_only_the_replay_counts(club):
    match = club.match(games=3)
    key_in_games(club, match, "AA")
    key_in_games(club, rulings.replay(club.actor, match), "BBA")
    assert table(match.competition, "played", "games_for") == [("B", 1, 2), ("A", 1, 1)]
    assert [game.counts for game in match.games.all()] == [False, False]
    with refused("not_played"):
        key_in_games(club, match, "AAA")


def test_thirteen_points_rank_above_nine(club):
    match = club.match(games=22, points=SCHEMES["per_game"].points.as_json())
    key_in_games(club, match, "A" * 9 + "B" * 13)
    assert table(match.competition) == [("B", "13"), ("A", "9")]


@pytest.mark.parametrize("names", ["A B C D", "D C B A"])
def test_a_three_way_tie_is_split_by_games_won_then_head_to_head(club, names):
    division = club.drawn(names, games=9, tie_breaks=["games_won", "head_to_head"])
    for winner, loser, games in ("AB5", "BC6", "CA7", "AD5", "BD5", "CD5"):
        key_in_games(club, between(division, winner, loser), (winner * int(games)).ljust(9, loser))
    assert table(division, "split_by") == [
        ("B", "head_to_head"),
        ("C", "head_to_head"),
        ("A", "games_won"),
        ("D", None),
    ]


def test_twelve_teams_have_five_or_six_home_matches_in_each_half(club):
    division = club.drawn(list("ABCDEFGHIJKL"), meetings=2)
    homes = [(match.names[0], match.round.number > 11) for match in matches_of(division)]
    assert {homes.count((name, half)) for name in "ABCDEFGHIJKL" for half in (0, 1)} == {5, 6}


def test_level_teams_share_a_place_until_a_lot_or_a_play_off_splits_them(club):
    division = club.drawn(games=2)
    key_in_games(club, matches_of(division)[0], "AB")
    assert table(division, "place") == [("A", 1), ("B", 1)]

    competitions.configure(club.actor, division, last_resort="lot")
    by_lot = [str(each) for each in division.entrants.order_by("lot")]
    assert table(division, "split_by") == [(name, "lot") for name in by_lot]

    competitions.configure(club.actor, division, last_resort="play_off")
    order = [entrant(division, name).pk for name in reversed(by_lot)]
    entrants.set_play_off_order(club.actor, division, order)
    assert table(division, "place") == [(by_lot[1], 1), (by_lot[0], 2)]


def test_a_walkover_is_booked_as_the_competition_says_with_no_score(club):
    match = club.match(tables=3, games=3)
    rulings.walkover(club.actor, match, match.names.index("B"))
    assert table(match.competition, "games_for", "score_for") == [("B", 9, 0), ("A", 0, 0)]
    booking = {"walkover_games_for": 5, "walkover_games_against": 4}
    competitions.configure(club.actor, match.competition, **booking)
    assert table(match.competition, "games_for") == [("B", 5), ("A", 4)]
    rulings.restore(club.actor, match)
    assert fresh(match).status == Status.SCHEDULED


def test_walkovers_booked_ahead_do_not_make_later_weeks_played(club):
    division = draw_at_pubs(club, *"WXYZ")
    for match in matches_of(division, round__number=1):
        club.win(match, match.names[0])
    withdrawals.withdraw(club.actor, entrant(division, "D"), "walkovers")
    entrants.adjust_points(club.actor, entrant(division, "A"), Decimal(-1), "Late card")
    assert [each["name"] for each in snapshot(division)["rounds"]] == ["Week 1"]
    assert entrant(division, "A").adjustments.get().after_round == 1


def test_a_team_that_withdrew_is_not_checked_in_by_a_second_import(club):
    division = club.drawn("A B C")
    withdrawals.withdraw(club.actor, entrant(division, "C"), "walkovers")
    rosters.import_roster(club.actor, club.season, read_roster("A\nB\nC"), into=division)
    assert not entrant(division, "C").is_present


def test_the_next_season_waits_for_a_tie_across_the_line_to_be_split(club):
    club.competition("A B", relegated=1)
    club.competition("C D", promoted=1)
    with refused("level_at_the_line"):
        seasons.start_next(club.actor, club.season, "2027")
    assert club.league.seasons.count() == 1


def test_a_played_division_taken_back_to_draft_is_left_out_of_a_later_draw(club):
    played = club.win(club.match("A B"), "A")
    competitions.set_published(club.actor, played.competition, False)
    assert len(matches_of(club.drawn("C D E"))) == 3
    assert matches_of(played.competition) == [played]


def test_a_team_that_withdrew_from_the_top_leaves_its_promotion_to_the_next(club):
    upper, lower = club.competition("A B", relegated=1), club.drawn("C D E", promoted=1)
    for division, results in [(upper, ["AB"]), (lower, ["CD", "CE", "DE"])]:
        for winner, loser in results:
            club.win(between(division, winner, loser), winner)
    withdrawals.withdraw(club.actor, entrant(lower, "C"), "walkovers")
    assert table(lower, "zone") == [("C", ""), ("D", "promotion"), ("E", "")]
    moved = {str(move.entrant): move.direction for move in seasons.moves(club.season)}
    assert moved == {"A": "", "B": "relegated", "D": "promoted", "E": ""}
