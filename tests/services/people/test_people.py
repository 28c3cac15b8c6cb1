"""Line-ups, transfers, merges, imports and friendlies."""

from datetime import timedelta

import pytest
from django.utils import timezone

from harness.club import (
    HOME_WINS,
    QUIET,
    SHORT,
    Phone,
    between,
    entrant,
    every_row,
    fresh,
    matches_of,
    own_phone,
    refused,
    table,
)
from league.models import Competition, Player, Seat, Status, Team
from league.services import draws, rate_limits
from league.services.actors import VISITOR, Actor
from league.services.imports import Choices, import_lists
from league.services.people import entrants, lineups, links, rosters
from league.services.people.merging import merge_players
from league.services.people.teams_and_players import register_player, transfer_player
from league.services.play import rulings
from league.services.seasons import friendlies, leagues
from league.spreadsheets.fixtures import Fixtures
from league.spreadsheets.layouts import Lists
from league.spreadsheets.roster import read_roster
from tests.services.imports.test_fixtures import bring

SQUADS = ["A: Ann, Art, Ava, Abe", "B: Bob, Bea"]
LIST = "Team,Division,Pub,Players\nA,1,Crown,Ann; Art\nB,1,Crown,Ann; Bob\nC,2,Plough,Con"


def player(name):
    return Player.objects.get(name=name)


def seat(actor, match, team, **tables):
    named = {int(key[1:]): [player(name) for name in each.split()] for key, each in tables.items()}
    lineups.name_players(actor, match, match.names.index(team), named)


def import_roster(club, text, **options):
    return rosters.import_roster(
        club.actor, club.season, read_roster(text), game="spades", **options
    )


def test_nobody_sits_at_two_tables(club):
    match = club.match(SQUADS, tables=2)
    with refused("seated_twice", naming="table 1"):
        seat(club.actor, match, "A", t1="Ann Art", t2="Ava Ann")
    assert not Seat.objects.exists()


def test_one_player_seated_on_both_sides_is_refused(club):
    match = club.match(SQUADS)
    register_player(club.actor, club.season, Team.objects.get(name="B"), player("Ann"))
    seat(club.actor, match, "A", t1="Ann Art")
    with refused("seated_twice", naming="other side"):
        seat(club.actor, match, "B", t1="Ann Bob")


def test_nobody_plays_two_matches_at_once_unless_one_is_postponed(club):
    division = club.drawn([*SQUADS, "C: Con, Cy", "D: Dee, Dan"])
    first = between(division, "A", "B")
    register_player(club.actor, club.season, Team.objects.get(name="C"), player("Ann"))
    seat(club.actor, first, "A", t1="Ann Art")
    with refused("seated_twice"):
        seat(club.actor, between(division, "C", "D"), "C", t1="Ann Con")
    rulings.postpone(club.actor, first)
    seat(club.actor, between(division, "C", "D"), "C", t1="Ann Con")
    assert player("Ann").seats.count() == 2


def test_a_captain_names_only_their_own_players_and_may_sign_one(club):
    match = club.match(SQUADS)
    captain = Actor.scorer(own_phone(match, "A").link)
    with refused("other_side"):
        seat(captain, match, "B", t1="Bob Bea")
    with refused("not_registered", naming="Bob"):
        seat(captain, match, "A", t1="Ann Bob")
    lineups.name_players(captain, match, match.names.index("A"), {1: ["ANN", "Nora"]})
    assert [str(each.player) for each in Seat.objects.all()] == ["Ann", "Nora"]
    assert str(player("Nora").registrations.get().team) == "A"


def test_a_transfer_gives_up_a_seat_in_a_match_still_to_come(club):
    match = club.match(["A: Ann, Art, Ava", "B: Bob"])
    seat(club.actor, match, "A", t1="Ann Art")
    transfer_player(club.actor, player("Ann").registrations.get(), Team.objects.get(name="B"))
    Phone(match).play(QUIET)
    assert (str(player("Ann").seats.get().side), Seat.objects.count()) == ("B", 3)


def test_a_player_who_has_a_seat_is_not_given_another_after_a_transfer(club):
    match = club.match(["A: Ann, Art, Ava", "B: Bob"])
    seat(club.actor, match, "A", t1="Ann Art")
    rulings.walkover(club.actor, match, 0)
    transfer_player(club.actor, player("Ann").registrations.get(), Team.objects.get(name="B"))
    rulings.restore(club.actor, match)
    Phone(match).play(QUIET)
    assert str(player("Ann").seats.get().side) == "A"


def test_merging_gives_one_row_both_entries_nights_and_keeps_a_name_hidden(club):
    league = club.drawn("Ann Bob", "spoil_five", "tables")
    club.win(matches_of(league)[0], "Ann")
    entrants.take_register(club.actor, league, went=[entrant(league, "Ann").pk])
    double = club.league.players.create(name="Anne", shown="hidden")
    entrants.enter(club.actor, league, [double])
    draws.draw_next_round(club.actor, league, 2)
    club.win(matches_of(league)[1], str(double))
    merge_players(club.actor, player("Ann"), double)
    assert table(league, "played", "won") == [(f"Player {player('Ann').pk}", 2, 2), ("Bob", 2, 0)]
    assert entrant(league, "Ann").is_present


def test_two_who_were_drawn_together_are_not_merged(club):
    club.drawn("Ann Bob", "spoil_five", "tables")
    with refused("two_people"):
        merge_players(club.actor, player("Ann"), player("Bob"))


def test_a_dry_run_changes_nothing_and_foretells_the_import(club):
    club.competition("Z")
    before = every_row()
    preview = bring(club, LIST, dry_run=True)
    assert every_row() == before
    assert bring(club, LIST) == preview
    assert preview.changes["New players"] == ["Ann", "Art", "Ann", "Bob", "Con"]


def test_an_import_run_twice_adds_nothing(club):
    import_roster(club, LIST)
    counts = {model: len(rows) for model, rows in every_row().items()}
    assert import_roster(club, LIST).changes == {}
    assert {model: len(rows) for model, rows in every_row().items()} == counts


def test_an_import_is_all_or_nothing(club):
    import_roster(club, LIST)
    before = every_row()
    with refused("in_another_division", naming="Division 1"):
        import_roster(club, "Team,Division,Pub,Players\nD,1,Anchor,Dee\nA,2,Crown,Ann")
    assert every_row() == before


def test_a_namesake_higher_in_the_list_does_not_take_a_known_players_place(club):
    import_roster(club, "B: Ann, Bob")
    known = player("Ann")
    import_roster(club, LIST)
    assert [str(each.team) for each in known.registrations.all()] == ["B"]
    assert Team.objects.get(name="B").registrations.count() == 2


def test_a_friendly_is_scored_from_names_alone_and_counts_in_no_table(club):
    with refused("side_count", naming="3"):
        friendlies.start_friendly(club.actor, club.season, "spades", {}, ["Us", "Them", "More"])
    match = friendlies.start_friendly(club.actor, club.season, "spades", SHORT, ["Us", "Them"])
    Phone(match).play(HOME_WINS)
    assert (str(fresh(match)), fresh(match).status) == ("Us v Them", Status.PROVISIONAL)
    assert not Competition.objects.listed().exists()


def test_the_publics_friendlies_are_limited_by_the_hour_and_old_ones_do_not_count(
    club, monkeypatch
):
    def start():
        return friendlies.start_friendly(VISITOR, club.season, "spades", {}, ["Us", "Them"])

    monkeypatch.setattr(rate_limits, "FRIENDLIES_AN_HOUR", 1)
    start()
    with pytest.raises(rate_limits.TooFast):
        start()
    Competition.objects.update(created_at=timezone.now() - timedelta(hours=2))
    import_roster(club, LIST)
    leagues.update_league(club.actor, club.league, open_friendlies=True)
    assert start().names == ["Us", "Them"]


def import_divisions(club, names):
    rows = "".join(f"Team {number},{name}\n" for number, name in enumerate(names.split(",")))
    roster = read_roster(f"Team,Division\n{rows}")
    return rosters.import_roster(club.actor, club.season, roster, game="spades")


@pytest.mark.parametrize(
    ("listed", "ranked"),
    [
        ("Second Division,Premier,First Division", "Premier,First Division,Second Division"),
        ("Division III,Division I,Division II", "Division I,Division II,Division III"),
        ("B,A", "Division A,Division B"),
        ("10,Div. 2,Div2,Division Two,2nd", "Div. 2,Division 10"),
        ("Joy Division,Diva", "Joy Division,Diva"),
    ],
)
def test_imported_divisions_are_ranked_by_what_their_names_say(club, listed, ranked):
    notes = import_divisions(club, listed).notes
    assert [each.name for each in club.season.competitions.all()] == ranked.split(",")
    assert any("from the top" in note for note in notes) == ("Joy" in listed)


def test_a_division_imported_below_those_that_it_should_be_above_is_pointed_out(club):
    assert import_divisions(club, "1,2").notes == []
    (note,) = import_divisions(club, "1,2,Premier").notes
    assert "Division 1, Division 2, Premier" in note


def test_a_preview_says_whom_a_list_would_check_in_again(club):
    night = club.competition("Ann Bob Cy", "spoil_five", "tables")
    entrants.take_register(club.actor, night, went=[entrant(night, "Bob").pk])
    lists = Lists(read_roster("Ann\nBob", of="players"), Fixtures())
    outcome = import_lists(club.actor, club.season, lists, Choices(night, dry_run=True))
    assert outcome.changes == {f"Checked in again to {night}": ["Bob"]}


def test_a_friendly_that_is_replayed_keeps_its_names(club):
    match = friendlies.start_friendly(club.actor, club.season, "spades", {}, ["Us", "Them"])
    assert fresh(rulings.replay(club.actor, match)).names == ["Us", "Them"]


def test_a_draw_can_be_scrapped_after_a_captain_has_signed_a_player(club, client):
    match = club.match()
    sheet = f"/t/{links.for_match(match).token}/{match.pk}/players/0/"
    client.post(sheet, {"seat-1-0": "new", "seat-1-1": "new", "new_names": "Ann, Bob"})
    signings = list(club.league.log.filter(user=None))
    assert signings

    club.client().post(club.url(f"competitions/{match.competition_id}/scrap/"))
    assert not match.competition.matches.exists()
    assert list(club.league.log.filter(user=None)) == signings
