"""Seatings in which nobody meets twice, for the cases that algebra settles."""

from collections.abc import Iterator, Sequence

from scoring.tournament._starters import Seating, table_rounds


def designed_rounds(sizes: Sequence[int]) -> Iterator[Seating]:
    """Repeat-free rounds for players 0, 1, 2... at tables of these sizes, if any are known."""
    tables, seats, count = len(sizes), max(sizes), sum(sizes)
    stored = table_rounds(tables * seats, seats)
    field = _finite_field(tables) if seats <= tables and not stored else None
    for seating in _lines(field, seats) if field else stored:
        present = [[player for player in table if player < count] for table in seating]
        if min(map(len, present)) == min(sizes):
            yield present
    if field and tables % seats == 0 and count >= tables * seats - 1:
        # No line has two players of one column, so the columns can fill one more round.
        yield [list(range(count)[first : first + seats]) for first in range(0, count, seats)]


def _lines(field: "_Field", seats: int) -> Iterator[Seating]:
    """The players stand in columns, one for each seat, and a round is the lines of one slope.

    Over a finite field, as on paper, two points lie on only one line.
    """
    for slope in range(field.order):
        rises = [field.multiply(slope, seat) for seat in range(seats)]
        yield [
            [seat * field.order + field.add(start, rise) for seat, rise in enumerate(rises)]
            for start in range(field.order)
        ]


class _Field:
    """Polynomials with coefficients modulo `prime`, each written as a number in that base."""

    def __init__(self, prime: int, order: int) -> None:
        self._prime, self.order = prime, order
        cycles = (self._powers_of_x(remainder) for remainder in range(1, order))
        self._powers = next(cycle for cycle in cycles if set(cycle) == set(range(1, order)))
        self._logarithm = {element: power for power, element in enumerate(self._powers)}

    def add(self, a: int, b: int) -> int:
        if not a or not b:
            return a + b
        prime = self._prime
        return (a + b) % prime + prime * self.add(a // prime, b // prime)

    def multiply(self, a: int, b: int) -> int:
        if not a or not b:
            return 0
        return self._powers[(self._logarithm[a] + self._logarithm[b]) % len(self._powers)]

    def _powers_of_x(self, remainder: int) -> list[int]:
        """1, x, x²... where the first power too big to write down equals `remainder`."""
        powers = [1]
        while len(powers) < self.order - 1:
            overflow, element = divmod(powers[-1] * self._prime, self.order)
            for _ in range(overflow):
                element = self.add(element, remainder)
            powers.append(element)
        return powers


def _finite_field(order: int) -> _Field | None:
    """There is one only if `order` is a power of a prime."""
    prime = next(factor for factor in range(2, order + 1) if order % factor == 0)
    return _Field(prime, order) if prime**order % order == 0 else None
