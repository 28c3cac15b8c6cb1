from itertools import combinations, permutations, product

import pytest

from scoring.problems import Refused
from scoring.tournament.groups import play_off_seeds, split_groups
from scoring.tournament.knockout import seed_lines


def qualifiers(*sizes):
    """Entrant 203 finished fourth in the third group."""
    return [[100 * group + finish for finish in range(size)] for group, size in enumerate(sizes)]


def reunions(order):
    """By round, how many pairs of group-mates would meet there."""
    line = {seed: line for line, seed in enumerate(seed_lines(len(order)))}
    counts = [0] * (len(order) - 1).bit_length()
    for one, other in combinations(range(len(order)), 2):
        counts[(line[one] ^ line[other]).bit_length() - 1] += (
            order[one] // 100 == order[other] // 100
        )
    return counts


def test_groups_are_dealt_there_and_back():
    assert split_groups(range(1, 11), 3) == [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]


def test_one_groups_order_is_its_seeding():
    assert play_off_seeds([[5, 3, 9, 1, 2]]) == [5, 3, 9, 1, 2]


def test_two_groups_cross_over():
    assert play_off_seeds([[1, 2], [3, 4]]) == [1, 3, 2, 4]


@pytest.mark.parametrize("groups", range(2, 13))
@pytest.mark.parametrize("each", range(1, 5))
def test_group_mates_start_in_different_halves_or_quarters(groups, each):
    order = play_off_seeds(qualifiers(*[each] * groups))
    assert sorted(order) == [entrant for group in qualifiers(*[each] * groups) for entrant in group]
    assert [entrant % 100 for entrant in order] == sorted(entrant % 100 for entrant in order)
    counts = reunions(order)
    assert not any(counts[: len(counts) - (each - 1).bit_length()])


@pytest.mark.parametrize(
    "sizes", [sizes for n in (2, 3) for sizes in product(range(1, 5), repeat=n) if sum(sizes) <= 8]
)
def test_no_seeding_with_the_winners_on_top_has_fewer_opening_reunions(sizes):
    groups = qualifiers(*sizes)
    winners = [group[0] for group in groups]
    others = [entrant for group in groups for entrant in group[1:]]
    order = play_off_seeds(groups)
    assert sorted(order[: len(sizes)]) == winners
    rivals = (top + rest for top in permutations(winners) for rest in permutations(others))
    assert reunions(order)[0] == min(reunions(rival)[0] for rival in rivals)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: split_groups(range(5), 0), "at least one group"),
        (lambda: split_groups(range(5), 3), "5 can't fill 3"),
        (lambda: split_groups([1, 1], 1), "more than once"),
        (lambda: play_off_seeds([[1, 2], [2, 3]]), "more than once"),
    ],
)
def test_impossible_groups_are_refused(draw, message):
    with pytest.raises(Refused, match=message):
        draw()
