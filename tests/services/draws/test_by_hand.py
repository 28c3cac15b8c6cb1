from collections import Counter
from datetime import datetime, time, timedelta

import pytest
from django.utils import timezone

from harness.club import between, entrant, fresh, matches_of, refused, snapshot, table
from league.models import Team, Venue
from league.services import draws
from league.services.draws import by_hand, round_robin
from league.services.people import entrants, replacements, withdrawals
from league.services.play import rulings
from league.services.seasons import competitions, seasons
from league.services.seasons.round_settings import configure_round
from league.services.verifying import verify


def team(club, name):
    venue = Venue.objects.create(league=club.league, name=f"Pub {name}")
    return Team.objects.create(league=club.league, name=name, venue=venue)


def division(club, names, weeks_ago=0, **settings):
    made = club.competition("", **settings)
    entrants.enter(club.actor, made, [team(club, each) for each in names])
    first = timezone.localdate() + timedelta(days=2, weeks=-weeks_ago)
    round_robin.draw_divisions(club.actor, club.season, meetings=2, first_night=first, seed=1)
    seasons.publish_divisions(club.actor, club.season)
    return club.season.competitions.get(pk=made.pk)


def type_in(club, cup, number, *ties):
    draws.type_in(club.actor, cup, number, [[entrant(cup, name) for name in tie] for tie in ties])
    return [str(each) for each in matches_of(cup, round__number=number)]


def test_a_match_is_added_in_its_dates_round_with_the_clash_check(club):
    league = division(club, "ABCD")
    a, b, week = entrant(league, "A"), entrant(league, "B"), league.rounds.get(number=2)
    on_the_night = datetime.combine(week.date, time(20), club.league.zone)
    with refused("clash", "on that night too"):
        by_hand.add_match(club.actor, league, a, b, starts_at=on_the_night)
    assert len(matches_of(league)) == 12
    added = by_hand.add_match(club.actor, league, a, b, starts_at=on_the_night, anyway=True)
    assert (added.round, added.number, added.venue.name) == (week, 3, "Pub A")
    late = by_hand.add_match(club.actor, league, b, a, starts_at=on_the_night + timedelta(weeks=9))
    assert late.round.name == "Week 7"
    with refused("wrong_entrant"):
        by_hand.add_match(club.actor, league, a, a)


def test_a_match_is_reversed_or_removed_only_while_unplayed(club):
    league = division(club, "ABCD")
    one, other, played, *_ = matches_of(league)
    turned = by_hand.reverse_match(club.actor, one)
    assert (turned.names, turned.venue.name) == (one.names[::-1], f"Pub {one.names[1]}")
    by_hand.remove_match(club.actor, other)
    assert len(matches_of(league)) == 11
    club.win(played, played.names[0])
    for act in by_hand.reverse_match, by_hand.remove_match:
        for match in played, other:
            with refused("play_has_begun"):
                act(club.actor, match)


def test_a_late_team_takes_the_byes_to_come(club):
    league = division(club, "ABCDE", weeks_ago=3)
    entrants.enter(club.actor, league, [team(club, "New")])
    theirs = [each for each in matches_of(league) if "New" in each.names]
    assert [each.round.number for each in theirs] == list(range(4, 11))
    assert max(Counter(map(str, theirs)).values()) == 1
    assert (
        max(Counter((m.round, name) for m in matches_of(league) for name in m.names).values()) == 1
    )
    with refused("already_drawn", "no bye"):
        entrants.enter(club.actor, league, [team(club, "Later")])


@pytest.mark.parametrize("has_withdrawn", [False, True])
def test_a_new_team_takes_over_what_is_left_and_results_stand(club, has_withdrawn):
    league = division(club, "ABCD")
    first = next(each for each in matches_of(league) if "A" in each.names)
    club.win(first, "A")
    old = entrant(league, "A")
    if has_withdrawn:
        withdrawals.withdraw(club.actor, old, "walkovers")
    replacements.replace_entrant(club.actor, old, team(club, "New"))
    theirs = [each for each in matches_of(league) if "New" in each.names]
    assert [each.status for each in theirs] == ["scheduled"] * 5
    assert {each.venue.name for each in theirs if each.names[0] == "New"} == {"Pub New"}
    assert dict(table(league, "won")) == {"A": 1, "B": 0, "C": 0, "D": 0, "New": 0}
    with refused("replaced"):
        withdrawals.reinstate(club.actor, old)
    assert list(verify()) == []


def test_one_replaced_before_playing_leaves_the_table_and_can_come_back(club):
    league = division(club, "ABCD")
    old = entrant(league, "A")
    with refused("already_entered"):
        replacements.replace_entrant(club.actor, old, entrant(league, "B").team)
    new = replacements.replace_entrant(club.actor, old, team(club, "New"))
    assert [name for name, _ in table(league)] == ["B", "C", "D", "New"]
    replacements.replace_entrant(club.actor, new, old.team)
    assert [name for name, _ in table(league)] == ["A", "B", "C", "D"]


@pytest.mark.parametrize("format", ["knockout", "double_elimination"])
def test_in_a_cup_the_new_team_carries_on_from_the_old_ones_win(club, format):
    cup = club.drawn("A B C D", format=format, seeded=True)
    won = club.win(between(cup, "A", "D"), "A")
    club.win(between(cup, "B", "C"), "B")
    replacements.replace_entrant(club.actor, entrant(cup, "A"), team(club, "New"))
    assert (fresh(won).names, fresh(won).counts) == (["A", "D"], True)
    club.win(between(cup, "New", "B"), "New")
    seats = [[seat["name"] for seat in slot["seats"]] for slot in snapshot(cup)["slots"]]
    assert seats[0] == ["A", "D"]
    assert ["New", "B"] in seats
    assert list(verify()) == []


def test_one_that_is_out_of_a_cup_has_nothing_to_take_over(club):
    cup = club.drawn("A B C D", format="knockout", seeded=True)
    club.win(between(cup, "A", "D"), "A")
    club.win(between(cup, "B", "C"), "B")
    with refused("knocked_out"):
        replacements.replace_entrant(club.actor, entrant(cup, "D"), team(club, "New"))


@pytest.mark.parametrize("redraw", [False, True])
def test_a_cup_is_typed_in_round_by_round(club, redraw):
    cup = club.competition("A B C D E F", format="knockout", redraw=redraw)
    assert type_in(club, cup, 1, "AB", "CD") == ["A v B", "C v D"]
    assert type_in(club, cup, 1, "BA", "CD", "FE") == ["B v A", "C v D", "F v E"]
    club.win(between(cup, "A", "B"), "A")
    with refused("not_in_draw", "B"):
        type_in(club, cup, 2, "BC")
    with refused("same_twice"):
        type_in(club, cup, 2, "CD")
    with refused("play_has_begun"):
        type_in(club, cup, 1, "AC")
    assert type_in(club, cup, 2, "EA") == []
    club.win(between(cup, "E", "F"), "F")
    club.win(between(cup, "C", "D"), "D")
    club.win(between(cup, "F", "A"), "A")
    assert type_in(club, cup, 3, "DA") == ["D v A"]
    assert [each.name for each in cup.rounds.all()] == ["Quarter-finals", "Semi-finals", "Final"]
    assert list(verify()) == []


def test_a_later_round_of_a_drawn_cup_can_be_typed_in(club):
    cup = club.drawn("A B C D E F G", format="knockout", seeded=True, redraw=True)
    for match in matches_of(cup):
        club.win(match, min(match.names))
    assert type_in(club, cup, 2, "DA", "BC") == ["D v A", "B v C"]


def test_dating_a_cup_round_says_what_it_clashes_with_before_its_ties_are_known(club):
    league = division(club, "ABCD")
    cup = club.competition("", format="knockout")
    entrants.enter(club.actor, cup, list(club.league.teams.all()))
    draws.draw(club.actor, cup)
    night = league.rounds.first().date
    for of_round in cup.rounds.all():
        with refused("clash", str(matches_of(league)[0])):
            configure_round(club.actor, of_round, warn=True, date=night)
    configure_round(club.actor, cup.rounds.last(), warn=True, date=night + timedelta(days=1))


def test_each_division_plays_on_its_own_night_and_can_share_a_pub_across_them(club):
    pub, made = Venue.objects.create(league=club.league, name="Crown"), []
    for names in "AB", "CD":
        made.append(club.competition(""))
        teams = [Team.objects.create(league=club.league, name=name, venue=pub) for name in names]
        entrants.enter(club.actor, made[-1], teams)
    competitions.configure(club.actor, made[1], weekday=3, start_time=time(21))
    tuesday = datetime(2030, 10, 1, tzinfo=club.league.zone)
    round_robin.draw_divisions(club.actor, club.season, meetings=2, first_night=tuesday.date())
    seasons.publish_divisions(club.actor, club.season)
    starts = [
        [club.league.write_date(m.starts_at, "D j H:i") for m in matches_of(each)] for each in made
    ]
    assert starts == [["Tue 1 20:00", "Tue 8 20:00"], ["Thu 3 21:00", "Thu 10 21:00"]]


def test_a_postponed_match_stays_postponed_through_a_change_of_sides(club):
    match = matches_of(division(club, "AB"))[0]
    rulings.postpone(club.actor, match)
    assert fresh(by_hand.reverse_match(club.actor, match)).status == "postponed"


def test_a_match_with_no_date_is_not_added_to_its_round_twice(club):
    league = club.drawn("A B")
    sides = entrant(league, "A"), entrant(league, "B")
    with refused("clash", "already"):
        by_hand.add_match(club.actor, league, *sides, round=1)
    by_hand.add_match(club.actor, league, *sides, round=1, anyway=True)
