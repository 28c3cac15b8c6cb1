"""Perfect draws that come from one starting round, shifted along by a place each round.

Each start was found by computer search. It works because every distance between two players
occurs in it the right number of times.
"""

from collections.abc import Sequence

Seating = list[list[int]]
"""One round: the players at each table."""

# By players: each table is two partners, then their two opponents.
# fmt: off
_WHIST = {
    4: [(0, 2, 1, 3)],
    5: [(1, 4, 2, 3)],
    8: [(0, 5, 2, 6), (1, 7, 3, 4)],
    9: [(1, 2, 3, 6), (4, 8, 5, 7)],
    12: [(0, 4, 5, 7), (1, 11, 9, 10), (2, 8, 3, 6)],
    13: [(1, 11, 5, 12), (2, 10, 3, 7), (4, 6, 8, 9)],
    16: [(0, 10, 1, 13), (2, 9, 4, 5), (3, 12, 7, 11), (6, 8, 14, 15)],
    17: [(1, 2, 4, 12), (3, 9, 14, 16), (5, 8, 6, 13), (7, 11, 10, 15)],
    20: [(0, 11, 7, 16), (1, 3, 2, 9), (4, 5, 8, 14), (6, 10, 12, 17), (13, 19, 15, 18)],
    21: [(1, 19, 3, 7), (2, 17, 6, 14), (4, 13, 15, 20), (5, 16, 8, 9), (10, 12, 11, 18)],
    24: [(0, 6, 4, 11), (1, 12, 5, 19), (2, 23, 14, 22), (3, 7, 17, 20), (8, 18, 9, 10),
         (13, 15, 16, 21)],
    25: [(1, 2, 18, 21), (3, 22, 4, 8), (5, 19, 6, 15), (7, 17, 9, 14), (10, 12, 16, 24),
         (11, 23, 13, 20)],
}

# With one table and several sitting out, the partners fix the opponents, so every round is chosen.
_ONE_TABLE = {
    6: [(1, 3, 2, 5), (0, 4, 1, 5), (0, 2, 3, 4), (1, 4, 3, 5), (0, 5, 2, 3), (0, 1, 2, 4),
        (0, 3, 4, 5)],
    7: [(1, 2, 4, 5), (0, 3, 5, 6), (2, 4, 3, 6), (0, 1, 2, 3), (1, 5, 4, 6), (0, 2, 1, 6),
        (0, 5, 3, 4), (2, 6, 3, 5), (0, 6, 1, 4), (0, 4, 2, 5)],
}

# By players and seats: nights that are too tight for swapping to find.
_TABLES: dict[tuple[int, int], Sequence[Sequence[int]]] = {
    (15, 3): [(0, 7, 10), (1, 2, 6), (3, 8, 14), (4, 12, 13), (5, 9, 11)],
    (24, 3): [(0, 1, 5), (2, 13, 22), (3, 6, 11), (4, 18, 21), (7, 9, 19), (8, 17, 23),
              (10, 12, 14), (15, 16, 20)],
    (24, 4): [(0, 7, 9, 10), (1, 3, 4, 14), (2, 8, 17, 22), (5, 13, 19, 23), (6, 11, 18, 21),
              (12, 15, 16, 20)],
}
# fmt: on


def whist_rounds(count: int) -> list[Seating]:
    """Rounds with no repeated partner and opponents as even as can be, if they are known."""
    if count in _ONE_TABLE:
        return [[list(table)] for table in _ONE_TABLE[count]]
    start = _WHIST.get(count, [])
    if count == 9:
        # No start works for nine players in a ring, so they shift round a 3 × 3 torus.
        return [
            [[(p + across) % 3 + (p // 3 + down) % 3 * 3 for p in table] for table in start]
            for down in range(3)
            for across in range(3)
        ]
    return _shifted(start, count, count if count % 2 else count - 1) if start else []


def table_rounds(count: int, seats: int) -> list[Seating]:
    """As many repeat-free rounds as there can be, if they are known."""
    start = _TABLES.get((count, seats))
    return _shifted(start, count, (count - 1) // (seats - 1)) if start else []


def _shifted(start: Sequence[Sequence[int]], count: int, rounds: int) -> list[Seating]:
    """Players move round rings that have a place for each round. Any left over stay put."""
    in_rings = count - count % rounds
    return [
        [[p - p % rounds + (p + shift) % rounds if p < in_rings else p for p in t] for t in start]
        for shift in range(rounds)
    ]
