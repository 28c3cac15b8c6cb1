from collections import Counter
from functools import partial
from random import Random

import pytest

from scoring.problems import Refused
from scoring.tournament.bracket import Place
from scoring.tournament.double_elimination import double_elimination
from scoring.tournament.knockout import knockout, table_knockout
from scoring.tournament.progress import Played, Seat, resolve

CUP = knockout([1, 2, 3, 4], third_place=True)
SEMI, OTHER_SEMI, FINAL, THIRD = (slot.key for slot in CUP.slots)


def won(*order):
    return Played(tuple(sorted(order)), order)


def begun(*entrants):
    return Played(entrants, None)


def summary(state):
    return state.status, state.entrants, state.expected


def test_with_nothing_played_later_seats_await_winners_and_nobody_advances():
    progress = resolve(CUP, {})
    assert [state.status for state in progress.slots.values()] == ["ready"] * 2 + ["waiting"] * 2
    assert progress.slots[FINAL].seats == (
        Seat(None, Place(SEMI, 1)),
        Seat(None, Place(OTHER_SEMI, 1)),
    )
    assert (progress.finished, progress.places) == (False, {})


def test_a_seat_awaits_a_real_match_and_never_a_bye():
    slots = resolve(double_elimination(range(5)), {}).slots
    awaited = {seat.awaiting.slot for s in slots.values() for seat in s.seats if seat.awaiting}
    assert {slots[key].status for key in awaited} == {"ready", "waiting"}
    assert {"bye", "empty"} < {state.status for state in slots.values()}


def test_only_the_corrected_winner_goes_on():
    slots = resolve(CUP, {SEMI: won(4, 1), OTHER_SEMI: won(2, 3)}).slots
    assert summary(slots[FINAL]) == ("ready", (4, 2), None)
    assert summary(slots[THIRD]) == ("ready", (1, 3), None)


def test_a_match_begun_before_a_correction_is_flagged_and_the_two_change_places():
    played = {SEMI: won(4, 1), OTHER_SEMI: won(2, 3), FINAL: begun(1, 2)}
    slots = resolve(CUP, played).slots
    assert summary(slots[FINAL]) == ("playing", (1, 2), (4, 2))
    assert summary(slots[THIRD]) == ("ready", (4, 3), None)

    progress = resolve(CUP, played | {FINAL: won(1, 2), THIRD: won(4, 3)})
    assert progress.places == {1: 1, 2: 2, 4: 3, 3: 4}
    assert progress.slots[THIRD].expected == (1, 3)


def test_a_correction_never_puts_someone_on_both_sides_of_a_double_elimination():
    played = {"main-1-1": won(4, 1), "main-1-2": won(2, 3), "losers-2-1": begun(4, 3)}
    slots = resolve(double_elimination([1, 2, 3, 4]), played).slots
    assert summary(slots["losers-2-1"]) == ("playing", (4, 3), (1, 3))
    assert summary(slots["main-2-1"]) == ("ready", (1, 2), None)


def test_playing_on_never_reopens_a_bye_that_a_correction_left():
    bracket = double_elimination(range(7))
    played = {
        "main-1-2": won(4, 3),
        "main-1-3": Played((1, 6), (6,)),
        "main-1-4": Played((2, 5), (2,)),
        "main-2-1": won(0, 4),
        "losers-3-2": won(4, 6),
    }
    assert summary(resolve(bracket, played).slots["main-2-2"]) == ("bye", (2,), None)
    slots = resolve(bracket, played | {"losers-4-1": won(3, 4)}).slots
    assert (slots["main-2-2"].status, slots["losers-4-1"].expected) == ("bye", None)


def test_no_place_is_given_that_beginning_a_match_would_take_away():
    """After corrections, 0 has sat in a later match than main-2-1, which is still to play."""
    bracket = double_elimination(range(8), second_final=False)
    played = {
        "main-1-1": won(0, 7),
        "main-1-2": won(3, 4),
        "main-1-3": won(1, 6),
        "main-1-4": won(5, 2),
        "main-2-2": won(5, 1),
        "losers-2-1": won(4, 7),
        "losers-2-2": won(6, 2),
        "losers-3-1": won(1, 0),
    }
    before = resolve(bracket, played)
    assert summary(before.slots["main-2-1"]) == ("ready", (4, 3), None)
    after = resolve(bracket, played | {"main-2-1": begun(4, 3)})
    assert before.places.items() <= after.places.items()


def test_a_dispute_flags_the_match_that_it_fed():
    progress = resolve(CUP, {SEMI: begun(1, 4), OTHER_SEMI: won(2, 3), FINAL: won(1, 2)})
    assert summary(progress.slots[FINAL]) == ("decided", (1, 2), (2,))
    assert not progress.finished


def test_a_match_to_be_replayed_waits_while_its_entrant_is_playing_another():
    played = {OTHER_SEMI: won(2, 3), FINAL: begun(1, 2)}
    assert resolve(CUP, played).slots[SEMI].status == "waiting"
    assert resolve(CUP, played | {FINAL: won(1, 2)}).slots[SEMI].status == "ready"


def test_winning_a_replay_counts_even_though_the_next_match_stands():
    played = {"main-1-2": won(5, 4), "main-2-1": won(5, 1), "main-2-2": won(2, 3)}
    progress = resolve(knockout([1, 2, 3, 4, 5]), played | {"main-3-1": won(2, 4)})
    assert progress.places == {2: 1, 4: 2, 5: 3, 1: 4, 3: 4}


def test_an_absentee_does_not_play_for_third_place():
    slots = resolve(CUP, {SEMI: Played((1, 4), (4,)), OTHER_SEMI: won(2, 3)}).slots
    assert summary(slots[THIRD]) == ("bye", (3,), None)


@pytest.mark.parametrize("played", [{}, {SEMI: begun(1, 4)}])
def test_leaving_gives_the_opponent_a_walkover_even_in_mid_match(played):
    slots = resolve(CUP, played, withdrawn=[1]).slots
    assert (slots[SEMI].status, slots[SEMI].order) == ("walkover", (4,))
    assert (slots[FINAL].entrants, slots[THIRD].entrants) == ((4,), ())


def test_someone_who_leaves_keeps_the_results_they_played():
    progress = resolve(CUP, {SEMI: won(1, 4), OTHER_SEMI: won(2, 3), THIRD: won(3, 4)}, [1])
    assert progress.slots[FINAL].status == "walkover"
    assert progress.places == {2: 1, 1: 2, 3: 3, 4: 4}


def test_leaving_after_a_bye_is_a_walkover_in_the_next_round():
    slots = resolve(knockout([1, 2, 3]), {"main-1-2": won(2, 3)}, [1]).slots
    assert [state.status for state in slots.values()] == ["bye", "decided", "walkover"]


def test_leaving_does_not_undo_a_walkover_that_led_to_a_played_match():
    slots = resolve(CUP, {OTHER_SEMI: won(2, 3), FINAL: won(2, 4)}, [1, 4]).slots
    assert (slots[SEMI].order, slots[FINAL].expected) == ((4,), None)


def test_a_table_plays_on_without_someone_who_has_left():
    bracket = table_knockout([1, 2, 3, 4], seats=4, through=2)
    assert summary(resolve(bracket, {}, [2]).slots["main-1-1"]) == ("ready", (1, 3, 4), None)
    progress = resolve(bracket, {"main-1-1": won(4, 3, 1)}, [2])
    assert progress.slots["main-1-1"].expected is None
    assert progress.places == {4: 1, 3: 2, 1: 3, 2: 4}


def test_one_more_withdrawal_does_not_move_those_who_went_through_unopposed():
    bracket = table_knockout(range(8), seats=4, through=3)
    played = {"main-1-2": won(6, 5, 2, 1)}
    next_table = resolve(bracket, played, [0]).slots["main-2-1"].entrants
    slots = resolve(bracket, played | {"main-2-1": begun(*next_table)}, [0, 4]).slots
    assert summary(slots["main-2-1"]) == ("playing", (3, 5, 7), None)


@pytest.mark.parametrize(
    ("played", "message"),
    [({"plate": won(1, 4)}, "no match called plate"), ({SEMI: won(1, 2, 4)}, "only 2 seats")],
)
def test_a_match_that_does_not_fit_the_bracket_is_refused(played, message):
    with pytest.raises(Refused, match=message):
        resolve(CUP, played)


class Night:
    """A competition played at random, with a limited supply of mishaps."""

    def __init__(self, bracket, count, random):
        self.bracket, self.count, self.random = bracket, count, random
        self.played, self.withdrawn = {}, set()
        self.mishaps = random.randint(0, 8)
        self.progress = resolve(bracket, {})

    def result(self, entrants):
        came = [entrant for entrant in entrants if self.random.random() > 0.06]
        return Played(entrants, tuple(self.random.sample(came, len(came))))

    def play(self):
        live = [s for s in self.progress.slots.values() if s.status in ("ready", "playing")]
        assert live, "nothing can be played, yet it has not finished"
        for state in self.random.sample(live, self.random.randint(1, len(live))):
            unfinished = state.status == "ready" and self.random.random() < 0.2
            match = begun(*state.entrants) if unfinished else self.result(state.entrants)
            self.played[state.slot.key] = match

    def go_wrong(self):
        self.mishaps -= 1
        key = self.random.choice(list(self.played))
        flagged = [key for key, state in self.progress.slots.items() if state.expected is not None]
        match self.random.choice(["correct", "correct", "dispute", "void", "set aside", "leave"]):
            case "correct":
                self.played[key] = self.result(self.played[key].entrants)
            case "dispute":
                self.played[key] = begun(*self.played[key].entrants)
            case "void":
                del self.played[key]
            case "set aside":
                for key in self.random.sample(flagged, self.random.randint(0, len(flagged))):
                    del self.played[key]
            case "leave":
                self.withdrawn.add(self.random.randrange(self.count))

    def step(self):
        settled = {}
        if self.mishaps and self.played and (self.progress.finished or self.random.random() < 0.4):
            self.go_wrong()
        else:
            settled = self.progress.places
            self.play()
        self.progress = resolve(self.bracket, self.played, self.withdrawn)
        assert settled.items() <= self.progress.places.items()
        self.check_nobody_is_called_to_two_tables()

    def check_nobody_is_called_to_two_tables(self):
        seated = {"ready": Counter(), "playing": Counter()}
        for state in self.progress.slots.values():
            assert len(set(state.entrants)) == len(state.entrants)
            seated.get(state.status, Counter()).update(state.entrants)
        assert set(seated["ready"].values()) <= {1}
        assert seated["ready"].keys().isdisjoint({*seated["playing"], *self.withdrawn})


FORMATS = {
    "knockout": knockout,
    "third place": partial(knockout, third_place=True),
    "redrawn": partial(knockout, third_place=True, redraw_seed=3),
    "double": double_elimination,
    "double, one final": partial(double_elimination, second_final=False),
    "tables of two": partial(table_knockout, seats=2, through=1),
    "two from five": partial(table_knockout, seats=5, through=2),
    "three from four": partial(table_knockout, seats=4, through=3),
}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("count", range(2, 41))
def test_whatever_goes_wrong_everyone_ends_with_a_place(name, count):
    bracket = FORMATS[name](range(count))
    for attempt in range(5 if count <= 10 else 1):
        night = Night(bracket, count, Random(f"{name} {count} {attempt}"))
        while night.mishaps or not night.progress.finished:
            night.step()
            if night.progress.finished and not night.played:
                break
        assert sorted(night.progress.places) == list(range(count))
        places = list(night.progress.places.values())
        # Nobody is first if the last of them all stayed away.
        assert places[0] in (1, 2)
        assert all(place == places.index(place) + 1 for place in places if place != places[0])


@pytest.mark.parametrize("name", FORMATS)
def test_withdrawals_alone_never_flag_a_match(name):
    for count in range(2, 20):
        night = Night(FORMATS[name](range(count)), count, Random(count))
        night.mishaps = 0
        while not night.progress.finished:
            night.step()
            night.withdrawn.add(night.random.randrange(count))
            night.progress = resolve(night.bracket, night.played, night.withdrawn)
            assert all(state.expected is None for state in night.progress.slots.values())
