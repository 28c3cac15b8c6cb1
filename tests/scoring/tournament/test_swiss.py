from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from scoring.problems import Refused
from scoring.tournament.swiss import swiss_round

A, B, C, D = 1, 2, 3, 4


def every_pairing(entrants):
    if not entrants:
        yield []
        return
    first, *rest = entrants
    for other in rest:
        for pairs in every_pairing([entrant for entrant in rest if entrant != other]):
            yield [(first, other), *pairs]


def faults(pairs, bye, ranked, points, met, byes):
    return (
        sum(met.count(pair) + met.count(pair[::-1]) for pair in pairs),
        (0, 0) if bye is None else (byes.get(bye, 0), -ranked.index(bye)),
        sum((points[one] - points[other]) ** 2 for one, other in pairs),
        sum((ranked.index(one) - ranked.index(other)) ** 2 for one, other in pairs),
    )


def play(count, rounds, random):
    points, met, byes = dict.fromkeys(range(count), Fraction(0)), [], Counter()
    for _ in range(rounds):
        drawn = swiss_round(sorted(points, key=points.get, reverse=True), points, met, byes)
        met += drawn.pairs
        for pair in drawn.pairs:
            points[random.choice(pair)] += 1
        if drawn.bye is not None:
            points[drawn.bye] += 1
            byes[drawn.bye] += 1
        yield drawn


def test_after_ab_cd_and_ac_bd_come_ad_and_bc():
    points = {A: Fraction(4), B: Fraction(2), C: Fraction(2), D: Fraction(0)}
    drawn = swiss_round([A, B, C, D], points, [(A, B), (C, D), (C, A), (B, D)], {})
    assert (drawn.pairs, drawn.bye) == (((A, D), (B, C)), None)


def test_five_entrants_have_three_different_byes_in_three_rounds():
    assert len({drawn.bye for drawn in play(5, 3, Random(1))} - {None}) == 3


def test_six_who_are_stuck_get_one_rematch():
    met = [(one, other) for one in (1, 2, 3) for other in (4, 5, 6)]
    drawn = swiss_round(range(1, 7), {}, met, {})
    assert drawn.pairs == ((1, 2), (3, 4), (5, 6))


def test_the_same_history_gives_the_same_rounds():
    assert list(play(21, 8, Random(1))) == list(play(21, 8, Random(1)))


def test_a_runaway_leader_is_not_given_the_bye():
    assert swiss_round([A, B, C], {A: Fraction(90)}, [], {}).bye == C


def test_points_of_any_size_and_fineness_can_be_paired():
    points = {A: Fraction(10**30), C: Fraction(10**30), B: Fraction(1, 10**30 + 1), D: Fraction(-3)}
    assert swiss_round([A, B, C, D], points, [], {}).pairs == ((A, C), (B, D))


@pytest.mark.parametrize("count", range(2, 10))
def test_no_pairing_of_a_small_field_is_better(count):
    random = Random(count)
    for _ in range(20):
        points = {entrant: Fraction(random.randint(-3, 9), 2) for entrant in range(count)}
        ranked = sorted(points, key=points.get, reverse=True)
        met = random.choices(list(combinations(ranked, 2)), k=random.randint(0, count * count // 2))
        byes = Counter(random.choices(ranked, k=random.randint(0, 2 * count)))
        history = (ranked, points, met, byes)
        best = min(
            faults(pairs, bye, *history)
            for bye in (ranked if count % 2 else [None])
            for pairs in every_pairing([entrant for entrant in ranked if entrant != bye])
        )
        drawn = swiss_round(*history)
        assert faults(drawn.pairs, drawn.bye, *history) == best


@pytest.mark.parametrize("count", range(2, 41))
def test_half_as_many_rounds_as_entrants_seat_everyone_with_no_rematch(count):
    rounds = list(play(count, count // 2, Random(count)))
    for drawn in rounds:
        seated = [entrant for pair in drawn.pairs for entrant in pair]
        assert sorted(seated + [drawn.bye] * (count % 2)) == list(range(count))
    pairs = [frozenset(pair) for drawn in rounds for pair in drawn.pairs]
    assert len(set(pairs)) == len(pairs)


@pytest.mark.parametrize(
    ("ranked", "message"), [([A], "at least two"), ([A, B, A], "more than once")]
)
def test_an_impossible_field_is_refused(ranked, message):
    with pytest.raises(Refused, match=message):
        swiss_round(ranked, {}, [], {})
