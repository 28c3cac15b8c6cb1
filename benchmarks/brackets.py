"""Time brackets, Swiss pairing and standings. Run with: python -m benchmarks.brackets"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import combinations
from random import Random
from statistics import median
from timeit import repeat

from scoring.tournament.bracket import Bracket
from scoring.tournament.double_elimination import double_elimination
from scoring.tournament.groups import play_off_seeds, split_groups
from scoring.tournament.points import SCHEMES, Result, SideResult
from scoring.tournament.progress import Played, resolve
from scoring.tournament.standings import TableRules, standings
from scoring.tournament.swiss import swiss_round
from scoring.tournament.tiebreaks import TIE_BREAKS

RUNS = 7


def report(label: str, work: Callable[[], object], target: float | None = None) -> None:
    seconds = median(repeat(work, setup="gc.enable()", number=1, repeat=RUNS))
    verdict = (
        "" if target is None else f"  target {target} s: {'met' if seconds < target else 'MISSED'}"
    )
    print(f"{label:<56}{seconds:7.3f} s{verdict}")


def play_out(bracket: Bracket, random: Random) -> dict[str, Played]:
    played: dict[str, Played] = {}
    while not (progress := resolve(bracket, played)).finished:
        for key, state in progress.slots.items():
            if state.status == "ready":
                played[key] = Played(state.entrants, tuple(random.sample(state.entrants, 2)))
    return played


def time_double_elimination(random: Random) -> None:
    entrants = range(1024)
    report(
        "Double elimination of 1,024: draw and resolve",
        lambda: resolve(double_elimination(entrants), {}),
        target=0.1,
    )
    bracket = double_elimination(entrants)
    finished = partial(resolve, bracket, play_out(bracket, random))
    report("Double elimination of 1,024: resolve every result", finished, target=0.1)


def time_swiss(random: Random) -> None:
    points = dict.fromkeys(range(256), Fraction(0))
    met: list[tuple[int, int]] = []
    for number in range(1, 9):
        ranked = sorted(points, key=points.__getitem__, reverse=True)
        draw = partial(swiss_round, ranked, points, met, Counter())
        if number in (1, 8):
            report(f"Swiss of 256: round {number}", draw, target=1)
        for pair in draw().pairs:
            met.append(pair)
            points[random.choice(pair)] += 2


def time_standings(random: Random) -> None:
    results = []
    for index, pair in enumerate(combinations(range(64), 2)):
        winner, loser = random.sample(pair, 2)
        games = random.randint(5, 9)
        sides = (SideResult((winner,), 1, games), SideResult((loser,), 2, 9 - games))
        results.append(Result(index // 32 + 1, sides))
    rules = TableRules(SCHEMES["win_and_half_per_game"].points, tuple(TIE_BREAKS))
    report("Standings of 64 teams, 2,016 results", partial(standings, range(64), results, rules))


def main() -> None:
    print(f"Median of {RUNS} runs")
    time_double_elimination(Random(1))
    time_swiss(Random(1))
    time_standings(Random(1))
    qualifiers = split_groups(range(64), 16)
    report("Play-off seeds: four from each of 16 groups", partial(play_off_seeds, qualifiers))


if __name__ == "__main__":
    main()
