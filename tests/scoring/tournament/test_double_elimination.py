from collections import Counter
from random import Random

import pytest

from scoring.tournament.bracket import Place
from scoring.tournament.double_elimination import double_elimination
from scoring.tournament.progress import Played, Seat, resolve


def play_out(bracket, random):
    played = {}
    while not (progress := resolve(bracket, played)).finished:
        for key, state in progress.slots.items():
            if state.status == "ready":
                played[key] = Played(state.entrants, tuple(random.sample(state.entrants, 2)))
    return played, progress


def titled(progress, title):
    [state] = [state for state in progress.slots.values() if state.slot.title == title]
    return state


@pytest.mark.parametrize("count", range(2, 41))
def test_everyone_but_the_winner_is_beaten_twice(count):
    played, progress = play_out(double_elimination(range(count)), Random(count))
    defeats = Counter(match.order[1] for match in played.values())
    [winner] = [entrant for entrant, place in progress.places.items() if place == 1]
    assert defeats.pop(winner, 0) <= 1
    assert list(defeats.values()) == [2] * (count - 1)


def test_eight_are_placed_by_how_long_they_lasted():
    _, progress = play_out(double_elimination(range(8)), Random(1))
    assert list(progress.places.values()) == [1, 2, 3, 4, 5, 5, 7, 7]


def test_with_three_teams_the_first_loser_goes_straight_to_the_losers_final():
    progress = resolve(double_elimination([1, 2, 3]), {"main-1-2": Played((2, 3), (2, 3))})
    winners_final = titled(progress, "Winners' final")
    assert winners_final.entrants == (1, 2)
    assert titled(progress, "Losers' final").seats == (
        Seat(None, Place(winners_final.slot.key, 2)),
        Seat(3, None),
    )


def test_a_second_final_comes_when_the_unbeaten_finalist_loses_and_goes_on_a_correction():
    bracket = double_elimination([1, 2])
    played = {"main-1-1": Played((1, 2), (1, 2)), "final-2-1": Played((2, 1), (2, 1))}
    assert titled(resolve(bracket, played), "Second final").status == "ready"

    played["final-3-1"] = Played((2, 1), (2, 1))
    assert resolve(bracket, played).places == {2: 1, 1: 2}

    played["final-2-1"] = Played((2, 1), (1, 2))
    corrected = resolve(bracket, played)
    assert titled(corrected, "Second final").status == "unneeded"
    assert (corrected.finished, corrected.places) == (True, {1: 1, 2: 2})


def test_without_a_second_final_the_first_settles_it():
    played = {"main-1-1": Played((1, 2), (1, 2)), "final-2-1": Played((1, 2), (2, 1))}
    assert resolve(double_elimination([1, 2], second_final=False), played).places == {2: 1, 1: 2}


@pytest.mark.parametrize("size", [8, 16, 32, 64, 128, 256, 512])
def test_no_rematch_is_possible_until_the_losers_side_is_too_narrow_to_prevent_one(size):
    slots = {slot.key: slot for slot in double_elimination(range(size)).slots}

    def could_have_lost_in(source):
        slot = slots[source.slot]
        if slot.stage == "main":
            return {slot.key}
        return set().union(*map(could_have_lost_in, slot.sources))

    def could_have_won_in(key):
        earlier = {source.slot for source in slots[key].sources if isinstance(source, Place)}
        return earlier.union(*map(could_have_won_in, earlier))

    losers_side = [slot for slot in slots.values() if slot.stage == "losers"]
    width = Counter(slot.round for slot in losers_side)
    for slot in losers_side:
        one, other = map(could_have_lost_in, slot.sources)
        rematch = any(could_have_won_in(key) & other for key in one)
        rematch |= any(could_have_won_in(key) & one for key in other)
        rounds_dropped = len({slots[key].round for key in one | other})
        assert not rematch or rounds_dropped > width[slot.round]


def test_256_have_no_rematch_in_the_second_losers_round():
    played, progress = play_out(double_elimination(range(256)), Random(1))
    meetings = {"Winners' round 1": set(), "Winners' round 2": set(), "Losers' round 2": set()}
    for key, match in played.items():
        meetings.get(progress.slots[key].slot.title, set()).add(frozenset(match.entrants))
    assert len(set().union(*meetings.values())) == 128 + 64 + 64
