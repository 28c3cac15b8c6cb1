"""Times the season and drive draws. Run it with `python -m benchmarks.draws`."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, chain, combinations, pairwise
from random import Random
from time import perf_counter

from scoring.tournament.partners import draw_partners, next_partners
from scoring.tournament.season import draw_season
from scoring.tournament.tables import draw_tables, next_tables

PLAYERS = range(500)
ONE_LEFT_TWO_CAME = range(1, 502)


def season(sizes: Sequence[int], shared_pubs: int, closing_pubs: int = 0) -> str:
    """Two teams to each shared pub. A closing pub has one team, and shuts for a fortnight."""
    rng = Random(0)
    divisions = [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
    teams = rng.sample(range(sum(sizes)), sum(sizes))
    venue_of = {team: i // 2 if i < 2 * shared_pubs else i for i, team in enumerate(teams)}
    first_weeks = [rng.randrange(16) for _ in range(closing_pubs)]
    closed = {pub: {week, week + 1} for pub, week in enumerate(first_weeks, 2 * shared_pubs)}
    draw = draw_season(divisions, meetings=2, venue_of=venue_of, closed=closed)
    return f"{len(draw.clashes)} clashes"


def six_rounds_of_tables(seats: int) -> str:
    tables = chain(*draw_tables(PLAYERS, seats, 6))
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return f"{meetings.total() - len(meetings)} repeat meetings"


def report(name: str, draw: Callable[[], str], target: float | None = None) -> None:
    start = perf_counter()
    outcome = draw()
    seconds = perf_counter() - start
    verdict = f"; {'meets' if seconds < target else 'MISSES'} {target} s" if target else ""
    print(f"{name:<58}{seconds:6.2f} s  {outcome}{verdict}")


def main() -> None:
    twelves, mixed = [12] * 8, [12, 12, 11, 10, 10, 9, 8, 8]
    report("Eight divisions of 12, every pub shared", partial(season, twelves, 48), 10)
    report(
        "Eight divisions of 12, 40 shared pubs, 10 closing", partial(season, twelves, 40, 10), 10
    )
    report("Divisions of 10, 9 and 11, every pub shared", partial(season, [10, 9, 11], 15))
    report("Eight divisions of 8 to 12, 30 shared pubs, 5 closing", partial(season, mixed, 30, 5))
    for seats in (4, 5, 6, 10):
        report(f"Six rounds for 500 at tables of {seats}", partial(six_rounds_of_tables, seats), 5)
    tables, partners = draw_tables(PLAYERS, 5, 5), draw_partners(PLAYERS, 5)
    report(
        "Round 6 of tables for 500, after comings and goings",
        lambda: f"{len(next_tables(ONE_LEFT_TWO_CAME, 5, tables))} tables",
    )
    report(
        "Round 6 of partners for 500, after comings and goings",
        lambda: f"{len(next_partners(ONE_LEFT_TWO_CAME, partners))} tables",
    )


if __name__ == "__main__":
    main()
