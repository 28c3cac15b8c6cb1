"""Reads the winning bid and what each side took, and holds them to the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scoring.checker import Checker
from scoring.games.auction.rules import JINK, NEARLY_HOME, AuctionRules
from scoring.games.base import Setup, counted
from scoring.games.five_family import TRICK_POINTS, TRICKS, read_tricks_in_order


@dataclass(frozen=True, slots=True)
class Taken:
    """`order` is the side that scored each five, and is empty where only `points` were given."""

    points: Sequence[int]
    order: Sequence[int] = ()


def read_bid(
    check: Checker, setup: Setup[AuctionRules], totals: Sequence[int], parts: Mapping[str, object]
) -> tuple[int, int]:
    faults, rules = len(check.problems), setup.rules
    bidder = check.side(parts.get("bidder"), "bidder", "The bidder", setup.sides)
    bid = check.whole(parts.get("bid"), "bid", "The bid", TRICK_POINTS, JINK)
    if len(check.problems) > faults:
        return bidder, bid
    name, total = setup.names[bidder], totals[bidder]
    if bid % TRICK_POINTS:
        check.fault("bid", "bid_in_fives", f"Bids go in fives, so {bid} can't be bid.")
    elif bid < rules.min_bid:
        check.fault("bid", "bid_too_low", f"The smallest bid at this table is {rules.min_bid}.")
    elif total >= NEARLY_HOME and bid < (rules.min_bid_from_100 or 0):
        message = f"{name}, on {total}, must bid at least {rules.min_bid_from_100}."
        check.fault("bid", "bid_too_low", message)
    if rules.no_bid_below is not None and total < rules.no_bid_below:
        message = f"{name}, on {total}, may not bid until back to {rules.no_bid_below}."
        check.fault("bidder", "may_not_bid", message)
    return bidder, bid


def read_taken(check: Checker, setup: Setup[AuctionRules], parts: Mapping[str, object]) -> Taken:
    if parts.get("points") is not None:
        if parts.get("trick_winners") is not None or parts.get("best_trump") is not None:
            message = "Give the points that each side took, or the tricks in order, but not both."
            check.fault("points", "points_and_tricks", message)
        return Taken(_read_points(check, setup.names, parts["points"]))
    if parts.get("trick_winners") is None:
        message = "A hand needs the points that each side took, or the tricks in order."
        check.fault("points", "points_shape", message)
        return Taken(())
    winners, best = read_tricks_in_order(check, setup, parts)
    if 0 < len(winners) < TRICKS:
        message = f"Only {counted(len(winners), 'trick')} given; all 5 are always played."
        check.fault("trick_winners", "tricks_total", message)
    order = winners if best is None else [*winners, best]
    return Taken([TRICK_POINTS * order.count(side) for side in range(setup.sides)], order)


def _read_points(check: Checker, names: Sequence[str], raw: object) -> list[int]:
    if not (isinstance(raw, list) and len(raw) == len(names)):
        check.fault("points", "points_shape", f"Give the points of each of the {len(names)} sides.")
        return []
    faults = len(check.problems)
    points = [
        check.whole(each, "points", f"What {name} took", 0, JINK)
        for name, each in zip(names, raw, strict=True)
    ]
    if len(check.problems) > faults:
        return []
    if any(each % TRICK_POINTS for each in points):
        check.fault("points", "points_in_fives", "Points are taken in fives.")
    elif sum(points) not in (JINK, JINK - TRICK_POINTS):
        message = f"Points add up to {sum(points)}; a hand has 30, or 25 if no trump was played."
        check.fault("points", "points_total", message)
    elif sum(points) == JINK and max(points) == TRICK_POINTS:
        message = "The best trump takes a trick too, so somebody has 10 or more."
        check.fault("points", "best_trump_no_trick", message)
    return points
