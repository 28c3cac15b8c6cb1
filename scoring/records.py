"""The arithmetic of a league's records."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

Who = TypeVar("Who", bound=Hashable)
Where = TypeVar("Where")


def comeback(totals: Iterable[Sequence[int]], winner: int) -> int:
    """The furthest that a game's winner was behind, from the totals after each hand."""
    return max((max(each) - each[winner] for each in totals), default=0)


def winning_runs(results: Iterable[tuple[Who, bool, Where]]) -> Iterator[tuple[int, Where]]:
    """For each win, in the order given, how many running it made."""
    running: dict[Who, int] = {}
    for who, has_won, where in results:
        running[who] = running.get(who, 0) + 1 if has_won else 0
        if has_won:
            yield running[who], where
