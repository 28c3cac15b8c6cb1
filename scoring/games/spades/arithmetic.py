"""What one side scores for one hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.games.base import Line, counted
from scoring.games.facts import BagFact, BidFact, Fact
from scoring.games.spades.reading import SideBid, SideTricks
from scoring.games.spades.rules import SpadesRules

TRICK_POINTS = 10
RENEGE_TRICKS = 3


@dataclass(frozen=True, slots=True)
class SideScore:
    lines: list[Line]
    facts: list[Fact]
    bags: int
    was_set: bool


def score_sides(
    rules: SpadesRules,
    bids: Sequence[SideBid | None],
    tricks: Sequence[SideTricks],
    reneges: Sequence[int],
    bags: Sequence[int],
) -> list[SideScore]:
    """A bid of None is a hand that bids itself."""
    sides = range(len(bids))
    own = [tricks[side].total - _set_aside(rules, bids[side], tricks[side]) for side in sides]
    cost = RENEGE_TRICKS if rules.renege == "tricks" else 0
    passed = [min(own[side], cost * reneges[side]) for side in sides]
    scores = []
    for side, bid in enumerate(bids):
        lines, gained = [], sum(passed) - passed[side]
        if passed[side]:
            lines.append(Line(side, f"Renege: {counted(passed[side], 'trick')} given up"))
        if gained:
            lines.append(Line(side, f"{counted(gained, 'trick')} from the renege"))
        took = own[side] - passed[side] + gained
        forfeit = rules.renege == "set" and reneges[side] > 0
        if bid is None:
            scores.append(_score_unbid(side, took, forfeit, bags[side], lines))
        else:
            score = _score_bid(rules, side, bid, tricks[side], took, forfeit, bags[side], lines)
            scores.append(score)
    return scores


def _set_aside(rules: SpadesRules, bid: SideBid | None, tricks: SideTricks) -> int:
    """The tricks of failed nils, where they don't help the contract."""
    if bid is None or rules.failed_nil == "helps":
        return 0
    return sum(tricks.players[seat] for seat, each in enumerate(bid.players) if each.nil)


def _score_unbid(side: int, took: int, forfeit: bool, bags: int, lines: list[Line]) -> SideScore:
    if forfeit:
        line = Line(side, f"Set for a renege, with {took} taken", -TRICK_POINTS * took)
    else:
        line = Line(side, f"The hand bids itself: took {took}", TRICK_POINTS * took)
    return SideScore([*lines, line], [], bags, was_set=forfeit)


def _score_bid(
    rules: SpadesRules,
    side: int,
    bid: SideBid,
    tricks: SideTricks,
    took: int,
    forfeit: bool,
    bags: int,
    lines: list[Line],
) -> SideScore:
    made = took >= bid.contract and not forfeit
    facts: list[Fact] = []
    if bid.contract:
        lines.append(_contract_line(rules, side, bid, took, made, forfeit))
        facts.append(BidFact(side, None, bid.contract, tricks.total, bid.blind, made))
    elif forfeit:
        lines.append(Line(side, "Reneged: set, with no contract to lose"))
    for seat, each in enumerate(bid.players):
        taken = tricks.players[seat] if tricks.players else None
        facts.append(
            BidFact(side, seat, each.tricks, taken, each.blind, taken == 0 if each.nil else made)
        )
        if each.nil:
            lines.append(_nil_line(rules, side, each.blind, tricks.players[seat]))

    over = took - bid.contract if made else 0
    if rules.failed_nil == "bags":
        over += _set_aside(rules, bid, tricks)
    if over:
        lines.append(Line(side, counted(over, "overtrick"), over * rules.overtrick_points))
    if rules.bag_limit:
        times, bags = _fill_bags(rules, bags + over)
        if times:
            reached = counted(times * rules.bag_limit, "bag")
            lines.append(Line(side, f"Reached {reached}", -times * rules.bag_penalty))
        facts.append(BagFact(side, over, bags, times * rules.bag_penalty))
    return SideScore(lines, facts, bags, was_set=not made)


def _contract_line(
    rules: SpadesRules, side: int, bid: SideBid, took: int, made: bool, forfeit: bool
) -> Line:
    worth = TRICK_POINTS * bid.contract
    if made and bid.contract >= 10 and rules.ten_bid_points is not None:
        worth = rules.ten_bid_points
    if bid.blind:
        worth *= 2
    called = f"Bid {bid.contract} blind (doubled)" if bid.blind else f"Bid {bid.contract}"
    if made:
        return Line(side, f"{called}, took {took}: made", worth)
    return Line(side, f"{called}, {'reneged' if forfeit else f'took {took}'}: set", -worth)


def _nil_line(rules: SpadesRules, side: int, blind: bool, taken: int) -> Line:
    name, worth = ("Blind nil", rules.blind_nil_points) if blind else ("Nil", rules.nil_points)
    assert worth is not None  # A nil that isn't played was refused with the bids.
    if taken:
        return Line(side, f"{name} failed, with {counted(taken, 'trick')}", -worth)
    return Line(side, f"{name} made", worth)


def _fill_bags(rules: SpadesRules, bags: int) -> tuple[int, int]:
    """How many penalties are due, and the bags left after them."""
    if rules.bags == "carry":
        return divmod(bags, rules.bag_limit)
    return (1, 0) if bags >= rules.bag_limit else (0, bags)
