"""One room, drawn a round at a time."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from harness.club import between, entrant, fresh, matches_of, refused, table
from league.models import Status
from league.services import draws
from league.services.people import entrants
from league.services.seasons import competitions


def finish(club, night):
    for match in matches_of(night, status=Status.SCHEDULED):
        club.win(match, min(match.names))


def leave(club, night, *names):
    entrants.take_register(club.actor, night, went=[entrant(night, name).pk for name in names])


def pairs(night, number):
    return sorted("".join(sorted(m.names)) for m in matches_of(night, round__number=number))


def test_draw_the_next_round_pressed_twice_makes_one_round(club):
    night = club.drawn("A B C D", format="tables")
    assert draws.draw_next_round(club.actor, night, 2) == draws.draw_next_round(
        club.actor, night, 2
    )
    with refused("not_next_round"):
        draws.draw_next_round(club.actor, night, 4)
    assert night.matches.count() == 4


def test_swiss_after_ab_cd_and_ac_bd_come_ad_and_bc(club):
    night = club.competition("A B C D", format="swiss")
    for lot, name in enumerate("ABCD"):
        night.entrants.filter(team__name=name).update(lot=lot)
    for number in (1, 2, 3):
        draws.draw_next_round(club.actor, night, number)
        finish(club, night)
    assert [pairs(night, n) for n in (1, 2, 3)] == [["AB", "CD"], ["AC", "BD"], ["AD", "BC"]]
    assert draws.draw_next_round(club.actor, night, 4).note.endswith("could not be avoided: 2.")


def test_a_swiss_of_five_has_three_different_byes_each_worth_a_win(club):
    night, byes = club.competition("A B C D E", format="swiss"), set()
    for number in (1, 2, 3):
        byes.add(draws.draw_next_round(club.actor, night, number).sitting_out.get())
        finish(club, night)
    assert len(byes) == 3
    assert sum(int(points) for _, points in table(night)) == 3 * 3 * 2


def test_an_entrant_who_leaves_in_mid_round_gives_a_walkover_and_the_round_can_close(club):
    night = club.drawn("A B C D", format="swiss")
    one, other = matches_of(night)
    club.win(one, one.names[0])
    with refused("results_missing", naming="table 2"):
        draws.draw_next_round(club.actor, night, 2)
    leave(club, night, other.names[0])
    assert [side.place for side in fresh(other).sides.all()] == [None, 1]
    draws.draw_next_round(club.actor, night, 2)
    assert other.names[0] not in pairs(night, 2)[0]


@pytest.mark.parametrize(("day", "outcome"), [(10, "walkover"), (16, "")])
def test_a_leaver_gives_up_their_table_after_midnight_but_not_a_week_on(
    club, monkeypatch, day, outcome
):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 1, 9, 23, 40, tzinfo=UTC))
    match = club.match("A B", format="tables")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 1, day, 0, 10, tzinfo=UTC))
    leave(club, match.competition, "A")
    assert fresh(match).outcome == outcome


def test_opponents_who_leave_together_both_lose(club):
    match = club.match("A B", format="swiss")
    leave(club, match.competition, "A", "B")
    assert fresh(match).outcome == "double_walkover"


def test_a_larger_table_sits_down_without_a_leaver_who_cannot_be_swapped_back(club):
    night = club.drawn("A B C D", "spoil_five", "tables")
    leave(club, night, "B")
    assert pairs(night, 1) == ["ACD"]
    with refused("not_present", naming="B"):
        draws.swap_seats(club.actor, entrant(night, "A"), entrant(night, "B"))


def test_someone_who_never_came_is_not_ranked_above_those_who_lost_chips(club):
    night = club.competition("A B C", "spoil_five", "tables")
    leave(club, night, "C")
    draws.draw_next_round(club.actor, night, 1)
    [match] = matches_of(night)
    club.win(match, match.names[0], totals=[4, -4])
    leave(club, night, "A", "B")
    assert table(night) == [(match.names[0], "4"), (match.names[1], "-4")]


def test_a_swap_with_whoever_sits_out_changes_who_sits_out(club):
    night = club.drawn("A B C", format="tables")
    [match], resting = matches_of(night), night.rounds.get().sitting_out.get()
    draws.swap_seats(club.actor, resting, entrant(night, match.names[0]))
    assert str(night.rounds.get().sitting_out.get()) == match.names[0]
    club.win(between(night, str(resting), match.names[1]), str(resting))
    with refused("play_has_begun"):
        draws.swap_seats(club.actor, resting, entrant(night, match.names[0]))


def test_a_swap_does_not_count_as_play(club):
    night = club.drawn("A B C D", format="tables")
    draws.swap_seats(club.actor, entrant(night, "A"), entrant(night, "B"))
    competitions.configure(club.actor, night, games=3)
    match = matches_of(night)[0]
    assert club.win(match, match.names[0]).status == Status.PLAYING
    with refused("play_has_begun"):
        competitions.configure(club.actor, night, games=1)


def test_in_a_progressive_drive_winners_move_up_and_losers_stay(club):
    night = club.drawn("A B C D E F", format="progressive")
    before = [sorted(match.names) for match in matches_of(night)]
    finish(club, night)
    draws.draw_next_round(club.actor, night, 2)
    assert [set(match.names) for match in matches_of(night, round__number=2)] == [
        {before[index][1], before[(index + 1) % 3][0]} for index in range(3)
    ]


def test_changing_partners_each_keep_their_own_total(club):
    night = club.competition("A B C D", format="partners")
    for number in (1, 2, 3):
        draws.draw_next_round(club.actor, night, number)
        [match] = matches_of(night, round__number=number)
        club.win(match, next(name for name in match.names if "A" in name))
    assert table(night) == [("A", "3"), ("B", "1"), ("C", "1"), ("D", "1")]


def test_only_each_players_best_nights_count(club):
    league = club.competition("A B", "spoil_five", "tables", best_rounds=2)
    for number, chips in enumerate([5, -9, 2], 1):
        draws.draw_next_round(club.actor, league, number)
        [match] = matches_of(league, round__number=number)
        totals = [chips if name == "A" else -chips for name in match.names]
        club.win(match, "A" if chips > 0 else "B", totals=totals)
    assert table(league, "points", "dropped") == [("A", "7", 1), ("B", "7", 1)]


def test_only_an_unplayed_round_can_be_scrapped(club):
    night = club.drawn("A B", format="swiss")
    finish(club, night)
    draws.draw_next_round(club.actor, night, 2)
    draws.scrap(club.actor, night)
    assert not night.rounds.get().is_closed
    with refused("play_has_begun"):
        draws.scrap(club.actor, night)
