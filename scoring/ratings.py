"""Ratings from who beat whom, by the Plackett-Luce model, tuned for games that are mostly luck.

The scale is that of chess: 70 points ahead wins three games in five. `benchmarks.ratings` shows how
the spreads were chosen.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log, sqrt
from typing import Generic, TypeVar

from openskill.models import PlackettLuce

Who = TypeVar("Who", bound=Hashable)

AVERAGE = 1000
POINTS_TO_A_LOGIT = 400 / log(10)
TEAM_SPREAD, PLAYER_SPREAD = 70.0, 50.0  # How far from average a newcomer is likely to be.
DRIFT_IN_A_GAME = 1.5
NEW_UNTIL_GAMES = 10


@dataclass(frozen=True, slots=True)
class Rating:
    """Partners' strengths add up, so they are kept as distances from the average."""

    strength: float
    spread: float
    games: int = 0

    @property
    def shown(self) -> int:
        return round(AVERAGE + self.strength)

    @property
    def give_or_take(self) -> int:
        return round(2 * self.spread)


def chance_of_a_game(lead: float) -> float:
    return 1 / (1 + exp(-lead / POINTS_TO_A_LOGIT))


def places_in(sides: int, winners: Sequence[int], totals: Sequence[int] | None) -> list[int]:
    """By side. Without totals, all who did not win are level."""
    marks = [
        (side in winners, totals[side] if totals and side not in winners else 0)
        for side in range(sides)
    ]
    return [1 + sum(other > mark for other in marks) for mark in marks]


def games_behind(won: Sequence[int]) -> list[int]:
    """Each game's winner, for a match score: mixed evenly, since their order is unknown."""
    spaced = [
        ((game + 0.5) / count, side) for side, count in enumerate(won) for game in range(count)
    ]
    return [side for _, side in sorted(spaced)]


@cache
def _model(sides: int) -> PlackettLuce:
    """The library adds up each side's luck, so it is shared out: a lead is then worth the same at
    any table. Its own gamma would hardly ever grow surer, where luck is so large a part."""
    return PlackettLuce(
        beta=POINTS_TO_A_LOGIT / sqrt(sides), tau=DRIFT_IN_A_GAME, gamma=lambda *_: 1.0
    )


def _rated(sides: Sequence[Sequence[Rating]], places: Sequence[int]) -> list[list[Rating]]:
    model = _model(len(sides))
    teams = [[model.rating(each.strength, each.spread) for each in side] for side in sides]
    return [
        [Rating(new.mu, new.sigma, old.games + 1) for old, new in zip(side, team, strict=True)]
        for side, team in zip(sides, model.rate(teams, ranks=[*places]), strict=True)
    ]


def _against_the_field(sides: Sequence[Sequence[Rating]], winner: int) -> list[list[Rating]]:
    """Where only the winner is known. The library would take the rest to have drawn."""
    weights = [exp(sum(each.strength for each in side) / POINTS_TO_A_LOGIT) for side in sides]
    fields = [Rating(POINTS_TO_A_LOGIT * log(sum(weights) - own), 0) for own in weights]
    return [
        _rated([side, [field]], [1, 2] if at == winner else [2, 1])[0]
        for at, (side, field) in enumerate(zip(sides, fields, strict=True))
    ]


class Ladder(Generic[Who]):
    def __init__(self, spread: float) -> None:
        self.ratings: dict[Who, Rating] = {}
        self._newcomer = Rating(0, spread)

    def of(self, who: Who) -> Rating:
        return self.ratings.get(who, self._newcomer)

    def play(self, sides: Sequence[Sequence[Who]], places: Sequence[int]) -> None:
        """A side with nobody named is taken for a newcomer."""
        before = [[self.of(who) for who in side] or [self._newcomer] for side in sides]
        if places.count(2) == len(sides) - 1 > 1:
            after = _against_the_field(before, places.index(1))
        else:
            after = _rated(before, places)
        for side, ratings in zip(sides, after, strict=True):
            self.ratings.update(zip(side, ratings, strict=False))

    def chances(self, sides: Sequence[Sequence[Who]]) -> list[float]:
        """Of each side's winning a game."""
        ratings = [[self.of(who) for who in side] for side in sides]
        doubt = sum(each.spread**2 for side in ratings for each in side)
        scale = sqrt(POINTS_TO_A_LOGIT**2 + doubt / len(sides))
        weights = [exp(sum(each.strength for each in side) / scale) for side in ratings]
        return [each / sum(weights) for each in weights]
