from collections import Counter
from itertools import groupby

import pytest

from scoring.problems import Refused
from scoring.tournament.bracket import Place
from scoring.tournament.knockout import knockout, table_knockout


def rounds(bracket):
    return [list(slots) for _, slots in groupby(bracket.slots, lambda slot: slot.round)]


def opening(bracket):
    return [tuple(each and each.entrant for each in slot.sources) for slot in rounds(bracket)[0]]


def test_eight_are_seeded_in_the_standard_way():
    assert opening(knockout(range(1, 9))) == [(1, 8), (4, 5), (2, 7), (3, 6)]


@pytest.mark.parametrize("count", range(2, 41))
def test_the_top_seeds_have_the_byes_and_the_top_two_opposite_halves(count):
    pairs = opening(knockout(range(1, count + 1)))
    byes = sorted(seed for seed, other in pairs if other is None)
    assert byes == list(range(1, 2 * len(pairs) - count + 1))
    assert {seed + other for seed, other in pairs if other} == {2 * len(pairs) + 1}
    assert pairs[0][0] == 1
    assert 2 in pairs[len(pairs) // 2]


def test_rounds_are_named_back_from_the_final():
    titles = {slot.title: slot.round for slot in knockout(range(9), third_place=True).slots}
    assert titles == {
        "Round 1": 1,
        "Quarter-finals": 2,
        "Semi-finals": 3,
        "Final": 4,
        "Third place": 4,
    }


def test_three_entrants_have_no_third_place_match():
    assert knockout(range(3), third_place=True) == knockout(range(3))


def test_a_redraw_shuffles_each_later_round_and_repeats_from_its_seed():
    fixed, redrawn = knockout(range(32)), knockout(range(32), redraw_seed=0)
    assert redrawn == knockout(range(32), redraw_seed=0) != knockout(range(32), redraw_seed=1)
    assert opening(redrawn) == opening(fixed)
    for number in (1, 2):
        before, after = (
            [source for slot in rounds(each)[number] for source in slot.sources]
            for each in (fixed, redrawn)
        )
        assert before != after
        assert set(before) == set(after)


def test_tables_are_snake_seeded():
    bracket = table_knockout(range(1, 12), seats=4, through=2)
    assert opening(bracket) == [(1, 6, 7), (2, 5, 8, 11), (3, 4, 9, 10)]


def test_a_table_too_small_for_the_usual_number_still_puts_one_out():
    first = rounds(table_knockout(range(5), seats=4, through=3))[0]
    assert sorted((len(slot.sources), slot.through) for slot in first) == [(2, 1), (3, 2)]


@pytest.mark.parametrize("seats", range(2, 8))
def test_tables_stay_even_and_shrink_to_one_with_table_mates_apart(seats):
    for through in range(1, seats):
        for count in range(2, 41):
            drawn = rounds(table_knockout(range(count), seats=seats, through=through))
            assert [slot.title for slot in drawn[-1]] == ["Final"]
            going_on = {}
            for slots in drawn:
                tables = [[each for each in slot.sources if each] for slot in slots]
                sizes = [len(table) for table in tables]
                assert sum(sizes) == (sum(going_on.values()) or count)
                assert len(tables) == -(-sum(sizes) // seats)
                assert max(sizes) - min(sizes) <= 1
                for table in tables:
                    mates = Counter(each.slot for each in table if isinstance(each, Place))
                    assert all(n <= -(-going_on[key] // len(tables)) for key, n in mates.items())
                going_on = {slot.key: slot.through for slot in slots}


def test_table_winners_are_spread_over_the_next_round():
    second = rounds(table_knockout(range(16), seats=4, through=2))[1]
    assert [[source.place for source in slot.sources] for slot in second] == [[1, 1, 2, 2]] * 2


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: knockout([1]), "at least two entrants"),
        (lambda: knockout([1, 2, 1]), "more than once"),
        (lambda: table_knockout([], seats=4, through=2), "at least two entrants"),
        (lambda: table_knockout(range(9), seats=1, through=1), "at least two seats"),
        (lambda: table_knockout(range(9), seats=4, through=4), "fewer than 4"),
        (lambda: table_knockout(range(9), seats=4, through=0), "At least one"),
    ],
)
def test_an_impossible_draw_is_refused(draw, message):
    with pytest.raises(Refused, match=message):
        draw()
