"""Scores the ratings on leagues whose true skills are known: `python -m benchmarks.ratings`.

Each game is predicted before it is played. The figure is the log loss to be expected under the true
chances, and lower is better. Skills hold still, and luck has the shape that the model assumes.

The best smoothing is chosen afterwards, and so in effect knows how far apart the skills are. "Given
the spread" tells the ratings that too, and judges them against it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import exp, log, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from scoring.ratings import PLAYERS, POINTS_TO_A_LOGIT, TEAMS, Ladder, places_in
from scoring.tournament.round_robin import round_robin

Sides = list[list[int]]
Draw = Callable[[Random, Sequence[float]], Iterator[Sides]]
TEAM_SPREAD, PLAYER_SPREAD = 70, 50  # In a usual league.
LEAGUES, ENTRANTS, NIGHTS = 16, 24, 60
TRUE_SPREADS = (0, 0.5, 1, 2)  # Times the usual one.
SMOOTHINGS = (2, 5, 10, 20, 40, 80, 160, 320, 640)  # Average games added to everyone's record.


class Game(NamedTuple):
    sides: Sides
    chances: list[float]
    places: list[int]


def divisions(rng: Random, skills: Sequence[float]) -> Iterator[Sides]:
    """Two divisions of 12 teams, home and away, three games a match."""
    for week in round_robin(12, 2):
        for home, away in week:
            yield from [[[home], [away]], [[12 + home], [12 + away]]] * 3


def graded_divisions(rng: Random, skills: Sequence[float]) -> Iterator[Sides]:
    """Three seasons of three divisions, sorted roughly by skill, with two cup nights in each."""
    for _ in range(3):
        order = sorted(range(ENTRANTS), key=lambda who: rng.gauss(skills[who], stdev(skills) / 2))
        for week in round_robin(8, 2):
            for top, (home, away) in product((0, 8, 16), week):
                yield [[order[top + home]], [order[top + away]]]
        yield from islice(tables(2, 1)(rng, skills), ENTRANTS)


def tables(sides: int, partners: int) -> Draw:
    def draw(rng: Random, skills: Sequence[float]) -> Iterator[Sides]:
        for _ in range(NIGHTS):
            seats = iter(rng.sample(range(ENTRANTS), ENTRANTS))
            for _ in range(ENTRANTS // (sides * partners)):
                yield [[next(seats) for _ in range(partners)] for _ in range(sides)]

    return draw


def shares(weights: Sequence[float]) -> list[float]:
    return [each / sum(weights) for each in weights]


def league(draw: Draw, spread: float, has_totals: bool, seed: int) -> list[Game]:
    rng, games = Random(seed), []
    skills = [rng.gauss(0, spread) for _ in range(ENTRANTS)]
    for sides in draw(rng, skills):
        weights = [exp(sum(skills[who] for who in side) / POINTS_TO_A_LOGIT) for side in sides]
        totals = [round(-1e9 * rng.expovariate(each)) for each in weights]
        winner = totals.index(max(totals))
        places = places_in(len(sides), [winner], totals if has_totals else None)
        games.append(Game(sides, shares(weights), places))
    return games


def loss(game: Game, predicted: Sequence[float]) -> float:
    return -sum(true * log(each) for true, each in zip(game.chances, predicted, strict=True))


def by_rating(games: Sequence[Game], spreads: Mapping[int, float]) -> tuple[float, bool]:
    """Also whether, by the end, the results can tell the players apart."""
    ladder, losses = Ladder[int](spreads), []
    for game in games:
        losses.append(loss(game, ladder.chances(game.sides)))
        ladder.play(game.sides, game.places)
    return fmean(losses), ladder.tells_apart


def by_win_percentage(games: Sequence[Game], smoothing: int) -> float:
    """Partners' odds are multiplied, and the sides' are set against each other."""
    won, played, losses = Counter[int](), Counter[int](), []

    def log_odds(who: int, sides: int) -> float:
        rate = (won[who] + smoothing / sides) / (played[who] + smoothing)
        return log(rate / (1 - rate))

    for game in games:
        odds = [exp(sum(log_odds(who, len(game.sides)) for who in side)) for side in game.sides]
        losses.append(loss(game, shares(odds)))
        played.update(who for side in game.sides for who in side)
        won.update(game.sides[game.places.index(1)])
    return fmean(losses)


def verdict(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """A gap within twice its standard error over the leagues is no gap."""
    gaps = [other - own for own, other in zip(ours, theirs, strict=True)]
    gap, error = fmean(gaps), 2 * stdev(gaps) / sqrt(len(gaps))
    return "beats" if gap > error else "LOSES" if gap < -error else "LEVEL"


def report(name: str, draw: Draw, spread: float, has_totals: bool = False) -> None:
    spreads = TEAMS if spread == TEAM_SPREAD else PLAYERS
    print(f"\n{name}")
    print(
        f"{'True spread':<12}{'Truth':>7}{'Ratings':>9}{'Coin':>14}{'Win % (+2)':>14}"
        f"{'Win % (+20)':>14}{'Win % (its best)':>21}{'Given the spread':>18}{'Told apart':>12}"
    )
    for true in (spread * each for each in TRUE_SPREADS):
        leagues = [league(draw, true, has_totals, seed) for seed in range(LEAGUES)]
        ours, told_apart = zip(*(by_rating(games, spreads) for games in leagues), strict=True)
        knowing = [by_rating(games, {round(true): 1})[0] for games in leagues]
        coin = [log(len(games[0].sides)) for games in leagues]
        plain = {each: [by_win_percentage(games, each) for games in leagues] for each in SMOOTHINGS}
        best = min(plain, key=lambda each: fmean(plain[each]))  # In hindsight.
        truth = fmean(loss(game, game.chances) for games in leagues for game in games)
        rivals = "".join(
            f"{fmean(each):8.4f} {verdict(ours, each)}"
            for each in (coin, plain[2], plain[20], plain[best])
        )
        figures = f"{true:<12.0f}{truth:7.4f}{fmean(ours):9.4f}{rivals}{f'(+{best})':>7}"
        figures += f"{fmean(knowing):12.4f} {verdict(knowing, plain[best])}"
        print(f"{figures}{sum(told_apart):6} of {LEAGUES}")


def main() -> None:
    report("Teams in one season's divisions", divisions, TEAM_SPREAD)
    report("Teams in graded divisions and cups", graded_divisions, TEAM_SPREAD)
    report("Players with changing partners", tables(2, 2), PLAYER_SPREAD)
    report("Players at tables of six, with totals", tables(6, 1), PLAYER_SPREAD, has_totals=True)
    report("Players at tables of six, with only the winner", tables(6, 1), PLAYER_SPREAD)


if __name__ == "__main__":
    main()
