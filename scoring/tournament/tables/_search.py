"""A search that swaps players between tables until the fewest meet again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations, permutations
from random import Random

from scoring.tournament._starters import Seating

_REPEAT_PRICE = 8
_TEMPERATURE = 2.5
_PATIENCE_PER_SEAT = 25
_TABLES_WEIGHED = 8


def _price(meetings: int) -> int:
    """What one more meeting costs. It rises a little, so that repeats are shared out."""
    return meetings and _REPEAT_PRICE + meetings


class TableSearch:
    """Rounds to come for players 0 to `count` - 1. Whoever sits out of one stays out of it."""

    def __init__(self, count: int, past: Iterable[Iterable[int]], rounds: list[Seating]) -> None:
        self._count = count
        self._rounds = rounds
        self._meetings = [[0] * count for _ in range(count)]
        self._join_price = [[0] * count for _ in range(count)]
        self._leave_price = [[0] * count for _ in range(count)]
        self.cost = 0
        for table in past:
            self._meet(combinations(table, 2), 1)
        self.cost = 0  # Past repeats can't be changed, so they don't count.
        self._meet(self._pairs(), 1)

    def fewest_repeats(self, steps: int, rng: Random) -> int:
        """Stop at no repeats, when the search has stalled, or after `steps`. Returns those left."""
        best_cost, best = self.cost, self.rounds()
        patience = _PATIENCE_PER_SEAT * self._count * len(self._rounds)
        give_up = steps - patience
        repeaters: list[tuple[int, int]] = []
        while self.cost and steps > max(give_up, 0):
            steps -= 1
            if not repeaters:
                repeaters = self._repeaters()
                rng.shuffle(repeaters)
            index, player = repeaters.pop()
            self._reseat(player, self._rounds[index], rng)
            if self.cost < best_cost:
                best_cost, best, give_up = self.cost, self.rounds(), steps - patience
        self._meet(self._pairs(), -1)
        self._rounds = best
        self._meet(self._pairs(), 1)
        return steps

    def share_short_tables(self, past: Iterable[Seating]) -> None:
        """Even out turns at the smaller tables, by swaps that add no repeat."""
        turns: Counter[int] = Counter()
        for seating in chain(past, self._rounds):
            full_size = max(map(len, seating), default=0)
            turns.update(chain(*(table for table in seating if len(table) < full_size)))
        evened = True
        while evened:
            evened = False
            for seating in self._rounds:
                for short, full in permutations(seating, 2):
                    if len(short) < len(full) and self._relieve(short, full, turns):
                        evened = True

    def rounds(self) -> list[Seating]:
        return [[table[:] for table in seating] for seating in self._rounds]

    def _reseat(self, player: int, seating: Seating, rng: Random) -> None:
        """Make a repeater's best swap: now and then even one for the worse, to get unstuck."""
        own = next(table for table in seating if player in table)
        if not any(map(self._leave_price[player].__getitem__, own)):
            return
        tolerated = 1 + _TEMPERATURE * rng.expovariate(1)
        swaps = [
            (change + rng.random(), other, table)
            for table in rng.sample(seating, min(len(seating), _TABLES_WEIGHED))
            if table is not own
            for other, change in zip(table, self._changes(player, own, table), strict=True)
            if change < tolerated
        ]
        if swaps:
            _, other, table = min(swaps)
            self._swap(player, own, other, table)

    def _relieve(self, short: list[int], full: list[int], turns: Counter[int]) -> bool:
        fewest = min(turns[other] for other in full)
        for player in (player for player in short if turns[player] > fewest + 1):
            for other, change in zip(full, self._changes(player, short, full), strict=True):
                if change <= 0 and turns[player] > turns[other] + 1:
                    self._swap(player, short, other, full)
                    turns[player] -= 1
                    turns[other] += 1
                    return True
        return False

    def _repeaters(self) -> list[tuple[int, int]]:
        """Each (round, player) who is at a table with someone that they meet more than once."""
        return [
            (index, player)
            for index, seating in enumerate(self._rounds)
            for table in seating
            for player in table
            if any(map(self._leave_price[player].__getitem__, table))
        ]

    def _changes(self, player: int, own: Sequence[int], table: Sequence[int]) -> list[int]:
        """The change in cost from swapping `player` with each of those at another table."""
        join, leave = self._join_price, self._leave_price
        move = sum(map(join[player].__getitem__, table)) - sum(map(leave[player].__getitem__, own))
        return [
            move
            + sum(map(join[other].__getitem__, own))
            - sum(map(leave[other].__getitem__, table))
            - 2 * join[player][other]  # These two pass each other without meeting.
            for other in table
        ]

    def _swap(self, player: int, own: list[int], other: int, table: list[int]) -> None:
        for leaver, joiner, seats in ((player, other, own), (other, player, table)):
            seats.remove(leaver)
            self._meet(((leaver, stayer) for stayer in seats), -1)
            self._meet(((joiner, stayer) for stayer in seats), 1)
            seats.append(joiner)

    def _pairs(self) -> Iterable[tuple[int, int]]:
        return (pair for table in chain(*self._rounds) for pair in combinations(table, 2))

    def _meet(self, pairs: Iterable[tuple[int, int]], change: int) -> None:
        join, leave = self._join_price, self._leave_price
        for a, b in pairs:
            self.cost += join[a][b] if change > 0 else -leave[a][b]
            meetings = self._meetings[a][b] = self._meetings[b][a] = self._meetings[a][b] + change
            join[a][b] = join[b][a] = _price(meetings)
            leave[a][b] = leave[b][a] = _price(max(meetings - 1, 0))
