"""The progressive drive: after each game the winners move on, or else everyone but them."""

from collections.abc import Mapping, Sequence
from itertools import chain

from scoring.tournament._field import require_distinct
from scoring.tournament.tables import table_sizes


def next_progressive(
    entrants: Sequence[int],
    last_round: Sequence[Sequence[int]],
    sat_out: Mapping[int, int],
    seats: int,
    *,
    exact: bool = False,
    least: int = 2,
    first_moves: bool = True,
) -> list[tuple[int, ...]]:
    """The tables for whoever is here now, from table 1 down.

    `last_round` has each table in finishing order, and `sat_out` counts earlier sit-outs. The
    winner at table 1 goes round to the last table. Those coming in take the empty seats, and
    others move only when the tables would otherwise be uneven. Without `first_moves`, the first
    of each table stays, and the others go up and down by turns.
    """
    require_distinct(entrants)
    require_distinct(chain(*last_round), "the last round")
    sizes = table_sizes(len(entrants), seats, exact=exact, least=least)
    playing = _playing(entrants, last_round, sat_out, sum(sizes))
    tables = _after_moving(last_round, set(playing), len(sizes), first_moves)
    fullest_first = sorted(range(len(tables)), key=lambda number: -len(tables[number]))
    size_of = dict(zip(fullest_first, sizes, strict=True))
    kept = [table[: size_of[number]] for number, table in enumerate(tables)]
    seated = set(chain(*kept))
    waiting = (entrant for entrant in playing if entrant not in seated)
    return [
        (*table, *(next(waiting) for _ in range(size_of[number] - len(table))))
        for number, table in enumerate(kept)
    ]


def _playing(
    entrants: Sequence[int],
    last_round: Sequence[Sequence[int]],
    sat_out: Mapping[int, int],
    places: int,
) -> list[int]:
    """Seats go to those who were waiting, then by most sit-outs, then by last round's finish."""
    finish = {
        entrant: (place, number)
        for number, table in enumerate(last_round)
        for place, entrant in enumerate(table)
    }
    by_claim = sorted(
        entrants, key=lambda each: (each in finish, -sat_out.get(each, 0), finish.get(each, ()))
    )
    chosen = set(by_claim[:places])
    return [entrant for entrant in entrants if entrant in chosen]


def tables_moved(place: int, first_moves: bool) -> int:
    """For a place at a table, counted from 0. Up is toward table 1, and so is negative."""
    if first_moves:
        return 0 if place else -1
    return (place + 1) // 2 * (-1 if place % 2 else 1)


def _after_moving(
    last_round: Sequence[Sequence[int]], playing: set[int], count: int, first_moves: bool
) -> list[list[int]]:
    """Who has a claim to each of `count` tables, the strongest claim first."""
    tables: list[list[int]] = [[] for _ in range(count)]
    claims = [
        (place, at, who) for at, table in enumerate(last_round) for place, who in enumerate(table)
    ]
    for place, at, who in sorted(claims):
        to = at + tables_moved(place, first_moves)
        if who in playing and (at < count or to < count):
            tables[to % count].append(who)
    return tables
