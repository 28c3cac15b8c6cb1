"""Plausible hands, by chance, for each kind of pad."""

from collections.abc import Callable
from random import Random
from typing import Any

from scoring.games.spades.rules import tricks_in_a_hand

Hand = dict[str, Any]


def _solo_spades(rng: Random, sides: int) -> Hand:
    takers = rng.choices(range(sides), k=tricks_in_a_hand(sides))
    tricks = [takers.count(side) for side in range(sides)]
    bids = [max(0, taken - rng.choice([-1, 0, 0, 0, 1])) or "nil" for taken in tricks]
    return {"bids": bids, "tricks": tricks}


def _spades(rng: Random, sides: int) -> Hand:
    if sides > 2:
        return _solo_spades(rng, sides)
    ours = rng.choice([4, 5, 6, 6, 7, 7, 8, 9])
    tricks = [ours, 13 - ours]
    bids: list[Any] = [max(1, taken - rng.choice([-1, 0, 0, 0, 0, 1, 1, 1, 2])) for taken in tricks]
    taken: list[Any] = list(tricks)
    if rng.random() < 0.15:
        side, slip = rng.randrange(2), int(rng.random() < 0.3)
        turn = rng.choice([1, -1])
        bids[side], taken[side] = ["nil", bids[side]][::turn], [slip, tricks[side] - slip][::turn]
    return {"bids": bids, "tricks": taken}


def _spoil_five(rng: Random, sides: int) -> Hand:
    chances = {"won": 12, "spoiled": 8 if sides > 2 else 0, "jinx_made": 1, "jinx_failed": 1}
    (result,) = rng.choices(list(chances), list(chances.values()))
    return (
        {"result": result}
        if result == "spoiled"
        else {"result": result, "side": rng.randrange(sides)}
    )


def _twenty_five(rng: Random, sides: int) -> Hand:
    winners = [rng.randrange(sides) for _ in range(5)]
    return {"trick_winners": winners, "best_trump": rng.choice(winners)}


def _auction(rng: Random, sides: int) -> Hand:
    bidder = rng.randrange(sides)
    winners = [bidder if rng.random() < 0.55 else rng.randrange(sides) for _ in range(5)]
    bid = 30 if set(winners) == {bidder} and rng.random() < 0.3 else rng.choice([15, 15, 20, 25])
    play = {"trick_winners": winners, "best_trump": rng.choice(winners)}
    return {"bidder": bidder, "bid": bid, **play}


DEALS: dict[str, Callable[[Random, int], Hand]] = {
    "auction": _auction,
    "spades": _spades,
    "spoil_five": _spoil_five,
    "twenty_five": _twenty_five,
}
