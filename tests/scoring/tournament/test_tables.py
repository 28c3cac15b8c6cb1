from collections import Counter
from itertools import chain, combinations

import pytest

from scoring.problems import Refused
from scoring.tournament.tables import draw_tables, next_tables, table_sizes


def field(count):
    return list(range(101, 101 + count))


def meetings(rounds):
    return Counter(pair for table in chain(*rounds) for pair in combinations(sorted(table), 2))


def repeats(rounds):
    return sum(times - 1 for times in meetings(rounds).values())


def assert_fairly_seated(rounds, entrants, sizes):
    played = Counter(dict.fromkeys(entrants, 0))
    for tables in rounds:
        seated = list(chain(*tables))
        assert sorted(map(len, tables), reverse=True) == sizes
        assert len(set(seated) & set(entrants)) == len(seated)
        played.update(seated)
        assert max(played.values()) - min(played.values()) <= 1


def live_night(entrants, seats, rounds, **options):
    history = []
    for _ in range(rounds):
        # As a database might return them, in another order.
        stored = [[sorted(table) for table in reversed(tables)] for tables in history]
        history.append(next_tables(entrants[::-1], seats, stored, **options))
    return history


@pytest.mark.parametrize(
    ("count", "seats", "options", "sizes"),
    [
        (17, 5, {}, [5, 4, 4, 4]),
        (6, 5, {}, [3, 3]),
        (3, 5, {}, [3]),
        (3, 2, {}, [2]),
        (11, 4, {"exact": True}, [4, 4]),
    ],
)
def test_tables_differ_by_at_most_one_and_the_fewest_sit_out(count, seats, options, sizes):
    assert table_sizes(count, seats, **options) == sizes


@pytest.mark.parametrize(
    ("count", "seats", "rounds"),
    [
        *[(9, 3, 4), (12, 3, 4), (15, 3, 7), (18, 3, 6), (24, 3, 11), (27, 3, 10)],
        *[(16, 4, 5), (15, 4, 5), (20, 4, 5), (23, 4, 7), (24, 4, 7), (32, 4, 9), (40, 4, 8)],
        *[(25, 5, 6), (24, 5, 6), (22, 5, 5), (30, 5, 4), (49, 7, 8), (64, 8, 9), (81, 9, 10)],
        *[(500, 4, 6), (499, 5, 6), (500, 6, 6)],
    ],
)
def test_nobody_meets_twice(count, seats, rounds):
    drawn = draw_tables(field(count), seats, rounds, seed=count)
    assert len(drawn) == rounds
    assert_fairly_seated(drawn, field(count), table_sizes(count, seats))
    assert repeats(drawn) == 0


@pytest.mark.parametrize("count", range(2, 21))
def test_tables_of_two_are_a_round_robin(count):
    drawn = draw_tables(field(count), 2, count if count % 2 else count - 1)
    assert_fairly_seated(drawn, field(count), [2] * (count // 2))
    assert meetings(drawn) == Counter(combinations(field(count), 2))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(("count", "seats"), [(5, 4), (7, 3), (10, 3), (17, 4), (21, 4), (26, 3)])
def test_awkward_numbers_fill_the_tables_and_sit_out_in_turn(count, seats, exact):
    drawn = draw_tables(field(count), seats, 4, exact=exact)
    assert_fairly_seated(drawn, field(count), table_sizes(count, seats, exact=exact))


def test_when_repeats_are_forced_everyone_has_met():
    assert len(meetings(draw_tables(field(12), 4, 5))) == 12 * 11 // 2


def test_short_tables_are_shared_out():
    drawn = draw_tables(field(62), 4, 6)
    assert max(Counter(chain(*(t for t in chain(*drawn) if len(t) == 3))).values()) == 1
    assert repeats(drawn) == 0


@pytest.mark.parametrize(
    ("count", "seats", "rounds", "exact"),
    [(16, 4, 5, False), (18, 3, 6, False), (17, 5, 4, False), (14, 4, 5, True), (7, 2, 9, False)],
)
def test_a_live_night_gets_the_rounds_of_the_whole_draw(count, seats, rounds, exact):
    options = {"exact": exact, "seed": 3}
    whole = draw_tables(field(count), seats, rounds, **options)
    assert live_night(field(count), seats, rounds, rounds_planned=rounds, **options) == whole
    assert draw_tables(field(count), seats, rounds - 2, history=whole[:2], **options) == whole[2:]


@pytest.mark.parametrize(("count", "seats", "rounds"), [(25, 5, 6), (30, 5, 4), (12, 2, 11)])
def test_a_night_of_unknown_length_has_no_needless_repeat(count, seats, rounds):
    assert repeats(live_night(field(count), seats, rounds)) == 0


def test_a_night_can_run_on_past_its_plan():
    assert repeats(live_night(field(40), 4, 4, rounds_planned=2)) == 0


def test_latecomers_are_seated_at_once_and_leavers_never():
    history = draw_tables(field(25), 4, 2, exact=True)
    present = [*field(25)[1:], 1, 2]
    tables = next_tables(present, 4, history, exact=True)
    assert {1, 2} <= set(chain(*tables)) <= set(present)
    assert set(field(25)[1:]) - set(chain(*history[-1])) <= set(chain(*tables))
    assert repeats([*history, tables]) == 0


def test_a_swap_made_by_hand_is_taken_into_account():
    (a, *first), (b, *second), *rest = draw_tables(field(20), 4, 4)[0]
    history = [[(b, *first), (a, *second), *rest]]
    assert repeats(history + draw_tables(field(20), 4, 3, history=history)) == 0


def test_the_seed_decides_the_draw():
    first, again, other = (draw_tables(field(18), 3, 3, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (([1, 2, 3], 1, 1), {}, "at least 2 seats"),
        (([1], 4, 1), {}, "takes 2 entrants"),
        (([1, 2, 3], 4, 1), {"exact": True}, "takes 4 entrants"),
        (([1, 2, 2], 4, 1), {}, "Entrant 2 is in the draw more than once"),
        (([1, 2, 3], 4, 0), {}, "at least 1 round"),
        (([1, 2, 3], 2, 1), {"history": [[(1, 2), (1, 3)]]}, "Entrant 1 is in round 1 more"),
    ],
)
def test_an_impossible_draw_is_refused(arguments, options, cause):
    with pytest.raises(Refused, match=cause):
        draw_tables(*arguments, **options)
