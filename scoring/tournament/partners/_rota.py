"""Who partners whom when nobody comes or goes: no repeats, and sit-outs in turn.

Players stand in a circle, with one at its hub if their number is even. A round pairs them off on
either side of a *centre*, so that every pair of them belongs to the round of exactly one centre.
"""

Pair = tuple[int, int]


def rota_round(count: int, index: int) -> list[Pair]:
    """The pairs of players 0 to `count` - 1 in a round, or none once each centre has been used.

    If the pairs don't fill tables, one pair sits out. Those pairs are chosen so that what is
    left at the end can itself be made into rounds.
    """
    circle = count if count % 2 else count - 1
    if index >= circle:
        return []
    if count % 4 < 2:
        return _pairs(count, circle, index)
    centre, resting = _rest_two(circle, index) if count % 4 == 2 else _rest_three(circle, index)
    return [pair for pair in _pairs(count, circle, centre) if resting not in pair]


def _pairs(count: int, circle: int, centre: int) -> list[Pair]:
    steps = range(1, circle // 2 + 1)
    pairs = [((centre + step) % circle, (centre - step) % circle) for step in steps]
    return pairs if count == circle else [*pairs, (centre, circle)]


def _rest_two(circle: int, index: int) -> tuple[int, int]:
    """A round's centre, and one of the pair who rest: neighbours in turn, twice round the circle.

    Each lap ends with the hub and its partner. Their round on the first lap is the one in which
    two neighbours would have rested on the second, so those two are passed over.
    """
    half = circle // 2
    if index == half:
        return circle - 1, circle
    if index == circle - 1:
        return half, circle
    first = 2 * index if index < half else 2 * (index - half) - 1
    if index > half and first >= half - 1:
        first += 2
    return (first + half + 1) % circle, first


def _rest_three(circle: int, index: int) -> tuple[int, int]:
    """A round's centre, and one of its two neighbours, who rest with it: three on each round."""
    # If the circle divides by three, each lap must start one place on to find new centres.
    lap = 3 * index // circle if circle % 3 == 0 else 0
    centre = (3 * index + lap) % circle
    return centre, (centre + 1) % circle
