"""Brackets as stored matches: the cases in which other products went wrong."""

from harness.club import Phone, between, entrant, fresh, matches_of, refused, snapshot
from league.models import Match, Status
from league.queries.brackets import wrongly_seated
from league.services import draws
from league.services.people import entrants, withdrawals
from league.services.play import key_in, rulings
from scoring.chain import Record


def cup_of(club, names, format="knockout", game="spades", **settings):
    return club.drawn(names, game, format, seeded=True, **settings)


def beat(club, cup, *results):
    """Each result is two letters, the winner first."""
    for winner, loser in results:
        [match] = [m for m in matches_of(cup, status="scheduled") if {*m.names} == {winner, loser}]
        match = club.win(match, winner)
    return match


def to_play(cup):
    return sorted("".join(sorted(m.names)) for m in matches_of(cup) if m.is_unfinished)


def places(cup):
    return {row["name"]: row["place"] for row in snapshot(cup)["places"]}


def seats(cup, title):
    [slot] = [each for each in snapshot(cup)["slots"] if each["title"] == title]
    return [seat["name"] for seat in slot["seats"]]


def won_by(match, *names):
    return {
        (1, number): Record(report={"winners": [match.names.index(name)]})
        for number, name in enumerate(names, 1)
    }


def test_with_nothing_played_later_slots_await_winners_and_nobody_advances(club):
    cup = cup_of(club, "A B C D")
    assert seats(cup, "Final") == ["Winner of match 1", "Winner of match 2"]
    assert (to_play(cup), places(cup)) == (["AD", "BC"], {})


def test_of_three_in_a_double_elimination_the_first_loser_goes_to_the_losers_final(club):
    cup = cup_of(club, "A B C", "double_elimination")
    beat(club, cup, "BC")
    assert set(seats(cup, "Losers' final")) == {"C", "Loser of match 2"}


def test_the_second_final_goes_when_the_first_is_corrected(club):
    cup = cup_of(club, "A B", "double_elimination")
    final = beat(club, cup, "AB", "BA")
    second = beat(club, cup, "BA")
    assert places(cup) == {"B": 1, "A": 2}
    club.win(final, "A")
    assert places(cup) == {"A": 1, "B": 2}
    assert (fresh(second).is_set_aside, second.games.count()) == (True, 1)


def test_a_card_corrected_to_the_same_winner_keeps_the_second_final(club):
    cup = cup_of(club, "A B", "double_elimination", games=3, best_of=True)
    for winners in ("AA", "BAB", "BB"):
        match = matches_of(cup)[-1]
        key_in.enter_games(club.actor, match, won_by(match, *winners))
    final = matches_of(cup)[1]
    key_in.enter_games(club.actor, final, won_by(final, *"ABB"))
    assert places(cup) == {"B": 1, "A": 2}


def test_only_the_corrected_winner_goes_on(club):
    cup = cup_of(club, "A B C D")
    semi_final = beat(club, cup, "BC", "AD")
    club.win(semi_final, "D")
    assert to_play(cup) == ["BD"]


def test_the_organiser_may_let_a_begun_match_stand_after_a_correction(club):
    cup = cup_of(club, "A B C D")
    final = beat(club, cup, "BC", "AD", "AB")
    club.win(between(cup, "A", "D"), "D")
    assert list(wrongly_seated(cup)) == [final]
    rulings.let_stand(club.actor, final)
    assert (wrongly_seated(cup), places(cup)) == ({}, {"A": 1, "B": 2, "C": 3, "D": 3})


def test_the_organiser_may_seat_a_begun_match_again_and_nothing_played_is_deleted(club):
    cup = cup_of(club, "A B C D")
    final = beat(club, cup, "BC", "AD", "AB")
    club.win(between(cup, "A", "D"), "D")
    rulings.seat_again(club.actor, final)
    assert (to_play(cup), fresh(final).status, final.games.count()) == (["BD"], Status.VOID, 1)


def test_a_match_withdrawn_during_a_dispute_comes_back_with_its_link(club):
    cup = cup_of(club, "A B C D")
    beat(club, cup, "BC")
    phone = Phone(between(cup, "A", "D"))
    phone.send("report", result={"winners": [0]})
    final = between(cup, "A", "B")
    phone.verdict(1, agrees=False)
    assert to_play(cup) == []
    rulings.walkover(club.actor, phone.match, 0)
    assert between(cup, "A", "B") == final


def test_if_nobody_comes_to_a_semi_final_the_others_winner_takes_the_cup(club):
    cup = cup_of(club, "A B C D")
    rulings.walkover(club.actor, between(cup, "A", "D"), None)
    beat(club, cup, "CB")
    assert (snapshot(cup)["finished"], places(cup)) == (True, {"C": 1, "B": 2, "A": 3, "D": 3})


def test_eight_teams_with_a_third_place_match_rank_1_2_3_4_5_5_5_5(club):
    cup = cup_of(club, "A B C D E F G H", third_place=True)
    beat(club, cup, "AH", "BG", "CF", "DE", "AD", "BC", "DC", "AB")
    assert places(cup) == {"A": 1, "B": 2, "D": 3, "C": 4, "E": 5, "F": 5, "G": 5, "H": 5}


def test_two_sides_level_in_a_knockout_play_a_deciding_game(club):
    cup = cup_of(club, "A B", games=2)
    [final] = matches_of(cup)
    key_in.enter_games(club.actor, final, won_by(final, *"AB"))
    assert (fresh(final).status, places(cup)) == (Status.LEVEL, {})
    club.win(final, "B", (1, 3))
    assert places(cup) == {"B": 1, "A": 2}


def test_a_lot_splits_only_those_level_at_the_qualifying_place(club):
    cup = cup_of(club, "A B C D E F G H", "table_knockout", "spoil_five", seats=4, through=2)
    one, other = matches_of(cup)
    club.win(other, other.names[0], totals=[5, 1, -3, -3])
    assert club.win(one, one.names[0], totals=[6, 0, 0, -6]).status == Status.LEVEL
    rulings.order_level_sides(club.actor, one, [3, 2, 1, 0])
    assert to_play(cup) == ["".join(sorted([one.names[0], one.names[2], *other.names[:2]]))]
    rulings.restore(club.actor, one)
    rulings.order_level_sides(club.actor, one, [0, 1, 2, 3])
    assert to_play(cup) == ["".join(sorted([*one.names[:2], *other.names[:2]]))]


def test_a_knockout_match_cannot_be_void(club):
    with refused("needs_a_result"):
        rulings.void(club.actor, matches_of(cup_of(club, "A B"))[0])


def test_a_withdrawn_finalist_gives_up_the_cup(club):
    cup = cup_of(club, "A B C D")
    beat(club, cup, "AD")
    withdrawals.withdraw(club.actor, entrant(cup, "A"), "walkovers")
    beat(club, cup, "BC")
    assert (to_play(cup), places(cup)["B"]) == ([], 1)


def test_a_latecomer_takes_a_bye_until_its_holder_has_played(club):
    cup = cup_of(club, "A B C D E")
    entrants.enter(club.actor, cup, [club.league.teams.create(name="F")])
    assert to_play(cup) == ["AF", "BC", "DE"]
    beat(club, cup, "BC")
    with refused("play_has_begun"):
        entrants.enter(club.actor, cup, [club.league.teams.create(name="G")])
    assert cup.entrants.count() == 6


def test_a_latecomer_who_would_shrink_a_begun_table_is_refused_in_plain_words(club):
    cup = cup_of(club, "A B C D E F", "table_knockout", "forty_five", seats=3, through=1)
    for match in matches_of(cup):
        club.win(match, match.names[0])
    with refused("play_has_begun"):
        entrants.enter(club.actor, cup, [club.league.players.create(name="G")])


def test_seats_in_a_bracket_are_swapped_only_before_play(club):
    cup = cup_of(club, "A B C D")
    draws.swap_seats(club.actor, entrant(cup, "C"), entrant(cup, "D"))
    assert to_play(cup) == ["AC", "BD"]
    beat(club, cup, "AC")
    with refused("play_has_begun"):
        draws.swap_seats(club.actor, entrant(cup, "C"), entrant(cup, "D"))


def test_a_pub_cups_next_round_is_secret_until_it_is_drawn(club):
    cup = cup_of(club, "A B C D", redraw=True)
    beat(club, cup, "AD", "BC")
    assert (to_play(cup), seats(cup, "Final")) == ([], ["To be drawn"] * 2)
    draws.draw_next_round(club.actor, cup, 2)
    assert to_play(cup) == ["AB"]


def test_a_division_is_drawn_only_with_its_season(club):
    with refused("is_a_division"):
        draws.draw(club.actor, club.competition())
    assert not Match.objects.exists()


def test_groups_feed_a_play_off_with_group_mates_apart(club):
    groups = club.drawn("A B C D E F", groups=2)
    play_off = club.competition("", format="knockout")
    with refused("results_missing"):
        entrants.enter_qualifiers(club.actor, play_off, groups, 2)
    for match in matches_of(groups):
        club.win(match, min(match.names))
    entrants.enter_qualifiers(club.actor, play_off, groups, 2)
    draws.draw(club.actor, play_off)
    assert to_play(play_off) == ["AC", "BD"]  # The groups were A, D, E and B, C, F.
