from collections import Counter
from itertools import chain, combinations, permutations, product
from math import comb
from random import Random

import pytest

from scoring.problems import Refused
from scoring.tournament.partners import draw_partners, full_rotation, next_partners


def field(count):
    return list(range(101, 101 + count))


def seated(tables):
    return list(chain(*chain(*tables)))


def partnerships(rounds):
    return Counter(tuple(sorted(pair)) for table in chain(*rounds) for pair in table)


def oppositions(rounds):
    return Counter(tuple(sorted(pair)) for table in chain(*rounds) for pair in product(*table))


def assert_fairly_seated(rounds, entrants):
    played = Counter(dict.fromkeys(entrants, 0))
    for tables in rounds:
        assert len(set(seated(tables)) & set(entrants)) == 4 * len(tables) > len(entrants) - 4
        played.update(seated(tables))
        assert max(played.values()) - min(played.values()) <= 1


@pytest.mark.parametrize("count", [count for count in range(4, 26) if count % 4 < 2])
def test_a_perfect_rotation_partners_everyone_once_and_opposes_them_twice(count):
    rounds = draw_partners(field(count), seed=count)
    everyone = list(combinations(field(count), 2))
    assert_fairly_seated(rounds, field(count))
    assert partnerships(rounds) == dict.fromkeys(everyone, 1)
    assert oppositions(rounds) == dict.fromkeys(everyone, 2)


@pytest.mark.parametrize("count", range(4, 41))
def test_no_partner_is_repeated_until_too_few_are_left_to_make_a_round(count):
    possible = comb(count, 2) // (count // 4 * 2)
    rounds = draw_partners(field(count), possible + 3)
    assert_fairly_seated(rounds, field(count))
    assert max(partnerships(rounds[:possible]).values()) == 1
    assert max(partnerships(rounds).values()) == 2


@pytest.mark.parametrize("count", [6, 7, 10, 11, 14, 19, 28, 29])
def test_in_a_full_rotation_everyone_plays_equally_often(count):
    rounds = draw_partners(field(count))
    assert len(rounds) == full_rotation(count)
    assert len(set(Counter(chain(*map(seated, rounds))).values())) == 1
    assert max(oppositions(rounds).values()) <= (2 if count < 8 else 4)


@pytest.mark.parametrize("count", [42, 67, 499, 500])
def test_a_big_drive_repeats_no_partner_and_no_opponent(count):
    rounds = draw_partners(field(count), 6)
    assert_fairly_seated(rounds, field(count))
    assert max(partnerships(rounds).values()) == max(oppositions(rounds).values()) == 1


@pytest.mark.parametrize("count", [6, 8, 9, 10, 15, 28])
def test_a_live_night_gets_the_rounds_of_the_whole_draw(count):
    whole = draw_partners(field(count), count + 4, seed=5)
    for played, tables in enumerate(whole):
        stored = [[(b[::-1], a) for a, b in reversed(earlier)] for earlier in whole[:played]]
        assert next_partners(field(count)[::-1], stored, seed=5) == tables


@pytest.mark.parametrize("count", [13, 18, 200])
def test_latecomers_are_seated_at_once_and_leavers_never(count):
    history = draw_partners(field(count), 3)
    present = [*field(count)[1:], 1, 2]
    for _ in range(3):
        history.append(next_partners(present, history))
        assert len(history[-1]) == len(present) // 4
        assert {1, 2} <= set(seated(history[-1])) <= set(present)
    assert max(partnerships(history).values()) == 1


@pytest.mark.parametrize("seed", range(10))
def test_after_rounds_made_by_hand_a_partner_is_repeated_only_if_one_must_be(seed):
    rng = Random(seed)
    orders = [rng.sample(field(8), 8) for _ in range(6)]
    history = [[((a, b), (c, d)), ((e, f), (g, h))] for a, b, c, d, e, f, g, h in orders]
    fresh = set(combinations(field(8), 2)) - set(partnerships(history))
    possible = any(len(set(chain(*pairs))) == 8 for pairs in permutations(fresh, 4))
    assert (set(partnerships([next_partners(field(8), history)])) <= fresh) == possible


def test_the_seed_decides_the_draw():
    first, again, other = (draw_partners(field(14), seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("entrants", "rounds", "cause"),
    [([1, 2, 3], 1, "takes 4 players"), ([1, 2, 3, 3], 1, "Entrant 3"), (field(4), 0, "1 round")],
)
def test_an_impossible_draw_is_refused(entrants, rounds, cause):
    with pytest.raises(Refused, match=cause):
        draw_partners(entrants, rounds)


def test_a_history_with_one_player_on_both_sides_is_refused():
    with pytest.raises(Refused, match="Entrant 1 is in round 1 more than once"):
        next_partners([1, 2, 3, 4], [[((1, 2), (1, 3))]])
