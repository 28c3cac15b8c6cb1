from collections import Counter
from itertools import chain
from random import Random

import pytest

from scoring.problems import Refused
from scoring.tournament.progressive import next_progressive
from scoring.tournament.tables import table_sizes

THREES = [(1, 2, 3), (4, 5, 6), (7, 8, 9)]


def after(last_round, entrants, seats, **options):
    return [set(table) for table in next_progressive(entrants, last_round, {}, seats, **options)]


def played_out(tables, rng):
    return [rng.sample(table, len(table)) for table in tables]


def test_the_first_round_is_seated_in_the_order_given():
    assert next_progressive([5, 3, 9, 1, 2, 8, 7], [], {}, 3) == [(5, 3, 9), (1, 2), (8, 7)]
    assert next_progressive([5, 3, 9, 1, 2], [], {}, 2) == [(5, 3), (9, 1)]


def test_winners_move_up_and_the_top_winner_goes_round_to_the_last_table():
    assert after(THREES, range(1, 10), 3) == [{4, 2, 3}, {7, 5, 6}, {1, 8, 9}]


def test_a_single_table_stays_together():
    assert after([(2, 1, 3)], [1, 2, 3], 4) == [{1, 2, 3}]


def test_a_latecomer_takes_a_leavers_seat():
    assert after(THREES, [1, 2, 3, 4, 6, 7, 8, 9, 10], 3) == [{4, 2, 3}, {7, 10, 6}, {1, 8, 9}]


def test_a_leaver_disturbs_nobody_while_the_tables_stay_even():
    assert after(THREES, [1, 3, 4, 5, 6, 7, 8, 9], 3) == [{4, 3}, {7, 5, 6}, {1, 8, 9}]


def test_the_last_table_is_broken_up_when_it_is_no_longer_needed():
    assert after(THREES, [1, 2, 4, 5, 7, 8], 3) == [{4, 2, 8}, {1, 7, 5}]


def test_latecomers_open_a_new_last_table():
    assert after([(1, 2), (3, 4)], range(1, 7), 2) == [{3, 2}, {4, 5}, {1, 6}]


def test_a_loser_makes_way_for_whoever_sat_out():
    assert next_progressive([1, 2, 3, 4, 5], [(1, 2), (3, 4)], {5: 1}, 2) == [(3, 2), (1, 5)]


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
@pytest.mark.parametrize("count", range(5, 24))
def test_sit_outs_stay_even_all_night(count, seats):
    rng, tables = Random(count), []
    sat_out = Counter(dict.fromkeys(range(count), 0))
    for _ in range(25):
        tables = next_progressive(range(count), played_out(tables, rng), sat_out, seats, exact=True)
        sat_out.update(set(range(count)) - set(chain(*tables)))
        assert max(sat_out.values()) - min(sat_out.values()) <= 1


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("seats", [2, 3, 5])
def test_the_tables_fit_whoever_is_present(seats, exact):
    rng, tables = Random(seats), []
    for _ in range(100):
        present = rng.sample(range(30), rng.randint(seats, 30))
        tables = next_progressive(present, played_out(tables, rng), {}, seats, exact=exact)
        sizes = table_sizes(len(present), seats, exact=exact)
        assert sorted(map(len, tables), reverse=True) == sizes
        assert len(set(chain(*tables)) & set(present)) == sum(sizes)


@pytest.mark.parametrize(
    ("entrants", "last_round", "cause"),
    [([1], [], "takes 2"), ([1, 1], [], "in the draw"), ([1, 2], [(1, 1)], "in the last round")],
)
def test_an_impossible_round_is_refused(entrants, last_round, cause):
    with pytest.raises(Refused, match=cause):
        next_progressive(entrants, last_round, {}, 2)
