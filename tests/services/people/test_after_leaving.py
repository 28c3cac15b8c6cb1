"""What a transfer or a withdrawal must leave alone, and what must not undo one."""

from datetime import timedelta

import pytest
from django.utils import timezone

from harness.club import QUIET, Phone, between, entrant, fresh, matches_of, refused, table
from league.models import Player, Status, Team
from league.services.people import lineups, withdrawals
from league.services.people.teams_and_players import transfer_player
from league.services.play import rulings
from league.services.seasons import seasons


def move(club, match, days):
    when = timezone.now() + timedelta(days=days)
    rulings.rearrange(club.actor, match, when, None, anyway=True)


def name(club, match, *names):
    players = [Player.objects.get(name=each) for each in names]
    lineups.name_players(club.actor, match, match.names.index("A"), {1: players})


def transfer_ann(club, to="C"):
    team, _ = Team.objects.get_or_create(league=club.league, name=to)
    transfer_player(club.actor, Player.objects.get(name="Ann").registrations.get(), team)


def seated(match):
    return {(str(seat.player), str(seat.side)) for seat in match.seats.all()}


@pytest.fixture
def overdue(club):
    """Ann was named for it, and its card is late."""
    match = club.match(["A: Ann, Art, Ava", "B: Bob, Bea, Ben"])
    move(club, match, -3)
    name(club, match, "Ann", "Art")
    return match


def test_a_transfer_leaves_a_player_in_a_match_whose_card_is_late(club, overdue):
    transfer_ann(club)
    assert seated(overdue) == {("Ann", "A"), ("Art", "A")}
    name(club, overdue, "Ann", "Ava")
    assert seated(overdue) == {("Ann", "A"), ("Ava", "A")}


def test_a_transfer_leaves_pairs_who_were_never_named_as_they_were(club):
    match = club.match(["A: Ann, Art", "B: Bob, Bea"])
    move(club, match, -3)
    transfer_ann(club, to="B")
    Phone(match).play(QUIET)
    assert seated(match) == {("Ann", "A"), ("Art", "A"), ("Bob", "B"), ("Bea", "B")}


def postpone(club, match):
    rulings.postpone(club.actor, match)


def put_off_a_week(club, match):
    move(club, match, 7)


@pytest.mark.parametrize("put_off", [postpone, put_off_a_week])
def test_the_seat_is_freed_if_the_match_turns_out_not_to_have_been_played(club, overdue, put_off):
    transfer_ann(club)
    put_off(club, overdue)
    assert seated(overdue) == {("Art", "A")}


@pytest.mark.parametrize("ruling", [rulings.restore, rulings.replay])
@pytest.mark.parametrize(
    ("format", "policy"),
    [("round_robin", "walkovers"), ("round_robin", "void_all"), ("knockout", "walkovers")],
)
def test_no_ruling_brings_back_a_fixture_against_a_withdrawn_team(club, ruling, format, policy):
    match = club.match("A B", format=format)
    Phone(match).play(QUIET)
    withdrawals.withdraw(club.actor, entrant(match.competition, "B"), policy)
    with refused("withdrawn", naming="B"):
        ruling(club.actor, match)
    assert [each.is_settled for each in matches_of(match.competition)] == [True]


@pytest.mark.parametrize("put_off", [postpone, put_off_a_week])
def test_a_leavers_late_card_can_be_keyed_in_but_not_put_off(club, overdue, put_off):
    withdrawals.withdraw(club.actor, entrant(overdue.competition, "B"), "walkovers")
    rulings.restore(club.actor, overdue)
    with refused("withdrawn"):
        put_off(club, overdue)
    assert club.win(fresh(overdue), "B").status == Status.CONFIRMED


def test_a_larger_table_is_replayed_without_whoever_withdrew(club):
    match = club.match("Ann Bob Cat Dan", "twenty_five", "tables", seats=4)
    club.win(match, "Ann")
    withdrawals.withdraw(club.actor, entrant(match.competition, "Dan"), "walkovers")
    assert sorted(fresh(rulings.replay(club.actor, match)).names) == ["Ann", "Bob", "Cat"]


@pytest.mark.parametrize(("relegated", "going_down"), [(1, []), (2, ["C"])])
def test_a_team_whose_results_are_all_void_takes_a_relegation_place(club, relegated, going_down):
    top = club.drawn("A B C D", relegated=relegated)
    club.competition("E F")
    for pair in "AB", "AC", "AD", "BC", "BD", "CD":
        club.win(between(top, *pair), pair[0])
    withdrawals.withdraw(club.actor, entrant(top, "D"), "void_all")
    assert [name for name, zone in table(top, "zone") if zone] == going_down
    assert [str(m.entrant) for m in seasons.moves(club.season) if m.direction] == going_down
