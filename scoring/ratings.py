"""Ratings from who beat whom, by the Plackett-Luce model, for games that are mostly luck.

The scale is that of chess: 70 points ahead wins three games in five. Each player's results are kept
as evidence, and a rating is that evidence drawn towards the average. How far it is drawn depends on
how much the league's players differ, which is fitted from the same results.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import exp, fsum, log, log1p, pi, sqrt
from typing import Generic, NamedTuple, TypeVar

Who = TypeVar("Who", bound=Hashable)

AVERAGE = 1000
POINTS_TO_A_LOGIT = 400 / log(10)
# How likely each spread of strengths is, in points, before there are any results. Divisions put
# teams among their equals, so teams are likelier to seem alike than players are.
TEAMS = {0: 8, 18: 4, 35: 2, 50: 1, 70: 1, 100: 1.2, 140: 1.2, 210: 0.3}
PLAYERS = {0: 2, 12: 2, 25: 2, 35: 2, 50: 3, 70: 3, 100: 4, 150: 1.5, 225: 0.3}
KEPT_FROM_GAME_TO_GAME = 0.999  # People change, so a result 700 games ago counts for half.
NEW_UNTIL_GAMES = 10
ODDS_THAT_SHOW_SKILL = 20  # Against everyone's being alike.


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


class Evidence(NamedTuple):
    """The results alone point to a strength of `pull / weight`, in logits."""

    pull: float = 0
    weight: float = 0
    games: int = 0


class Ladder(Generic[Who]):
    def __init__(
        self, spreads: Mapping[int, float], evidence: Iterable[tuple[Who, Evidence]] = ()
    ) -> None:
        self.evidence = dict(evidence)
        self._variances = [(each / POINTS_TO_A_LOGIT) ** 2 for each in spreads]
        self._priors = list(spreads.values())
        self.fit()

    def fit(self) -> None:
        """Find how much players differ. It is done again now and then, as games are played."""
        known = self.evidence.values()
        fits = [
            fsum(v * pull**2 / (1 + v * weight) - log1p(v * weight) for pull, weight, _ in known)
            / 2
            for v in self._variances
        ]
        odds = [prior * exp(fit - max(fits)) for prior, fit in zip(self._priors, fits, strict=True)]
        typical = fsum(each.weight for each in known) / max(1, len(known))
        shares = (v / (1 + v * typical) for v in self._variances)
        share = fsum(o * each for o, each in zip(odds, shares, strict=True)) / fsum(odds)
        self._variance = share / (1 - share * typical)
        self.tells_apart = max(fits) > log(ODDS_THAT_SHOW_SKILL)
        self._games_to_a_fit = max(6, len(known) // 2)

    def _belief(self, who: Who) -> tuple[float, float]:
        """Their strength and its variance, in logits."""
        pull, weight, _ = self.evidence.get(who, (0, 0, 0))
        variance = self._variance / (1 + self._variance * weight)
        return pull * variance, variance

    def of(self, who: Who) -> Rating:
        strength, variance = self._belief(who)
        games = self.evidence.get(who, Evidence()).games
        return Rating(strength * POINTS_TO_A_LOGIT, sqrt(variance) * POINTS_TO_A_LOGIT, games)

    def play(self, sides: Sequence[Sequence[Who]], places: Sequence[int]) -> None:
        """A side with nobody named is taken to be average."""
        beliefs = [[self._belief(who) for who in side] for side in sides]
        weights = [exp(sum(strength for strength, _ in side)) for side in beliefs]
        for side, own, (surprise, weight) in zip(
            sides, beliefs, _surprises(weights, places), strict=True
        ):
            for who, (strength, _) in zip(side, own, strict=True):
                pull, so_far, games = self.evidence.get(who, (0, 0, 0))
                self.evidence[who] = Evidence(
                    pull * KEPT_FROM_GAME_TO_GAME + surprise + weight * strength,
                    so_far * KEPT_FROM_GAME_TO_GAME + weight,
                    games + 1,
                )
        self._games_to_a_fit -= 1
        if not self._games_to_a_fit:
            self.fit()

    def chances(self, sides: Sequence[Sequence[Who]]) -> list[float]:
        """Of each side's winning a game."""
        beliefs = [[self._belief(who) for who in side] for side in sides]
        doubt = sum(variance for side in beliefs for _, variance in side)
        scale = sqrt(1 + pi / 2 * doubt / len(sides) ** 2)  # Doubt evens the odds.
        weights = [exp(sum(strength for strength, _ in side) / scale) for side in beliefs]
        return [each / sum(weights) for each in weights]


def _surprises(weights: Sequence[float], places: Sequence[int]) -> list[list[float]]:
    """For each side, how much better it did than was expected, and how much that says.

    Each place in turn is won from among those who are left, until they are all level.
    """
    found = [[0.0, 0.0] for _ in weights]
    left = list(range(len(weights)))
    for place in sorted(set(places))[:-1]:
        ahead = [each for each in left if places[each] == place]
        total = sum(weights[each] for each in left)
        for side in left:
            chance = weights[side] / total
            found[side][0] += (side in ahead) / len(ahead) - chance
            found[side][1] += chance * (1 - chance)
        left = [each for each in left if each not in ahead]
    return found
