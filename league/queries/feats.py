"""What stood out in some matches, of the things that only scoring hand by hand can know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from league.models import Auction, Bid, Game, Hand, Match, Pool, Seat, Tricks
from scoring.checker import join_words
from scoring.games.auction.rules import JINK
from scoring.records import comeback

MOST_NAMED = 3


def feats_in(matches: Sequence[Match]) -> list[str]:
    """As sentences. Each match has its sides fetched."""
    names = {
        (match.pk, side.position): str(side) for match in matches for side in match.sides.all()
    }
    games = Game.objects.filter(match__in=[each.pk for each in matches if each.counts], counts=True)

    def of_sides(rows: QuerySet[Any]) -> list[str]:
        return [names[each] for each in rows.values_list("hand__game__match", "side")]

    made = Bid.objects.filter(hand__game__in=games, made=True)
    pools = Pool.objects.filter(hand__game__in=games, result__in=["won", "jinx_made"])
    found = list(_nils(made.filter(tricks_bid=0), names))
    if best := made.filter(seat=None).order_by("-tricks_bid").first():
        bidders = of_sides(made.filter(seat=None, tricks_bid=best.tricks_bid))
        found.append(f"Highest contract made: {best.tricks_bid}, by {_listed(bidders)}.")
    if pool := pools.order_by("-chips").first():
        found.append(
            f"Biggest pool: {pool.chips}, to {_listed(of_sides(pools.filter(chips=pool.chips)))}."
        )
    if jinkers := of_sides(pools.filter(result="jinx_made")):
        found.append(f"A jinx made: {_listed(jinkers)}.")
    if jinks := of_sides(Auction.objects.filter(hand__game__in=games, bid=JINK, taken=JINK)):
        found.append(f"A jink made: {_listed(jinks)}.")
    if sweepers := of_sides(Tricks.objects.filter(hand__game__in=games, taken=5)):
        found.append(f"All five tricks: {_listed(sweepers)}.")
    behind, side = max(_comebacks(games), default=(0, (0, 0)))
    return found + (
        [f"Best comeback: {names[side]} won a game from {behind} behind."] if behind else []
    )


def _listed(names: Sequence[str]) -> str:
    counted = Counter(names).most_common()
    told = [f"{name} ({times})" if times > 1 else name for name, times in counted[:MOST_NAMED]]
    more = len(counted) - MOST_NAMED
    return join_words([*told, f"{more} more"] if more > 0 else told, "and")


def _nils(bids: QuerySet[Bid], names: dict[tuple[int, int], str]) -> Iterator[str]:
    """A nil is a player's, where the players were named."""
    rows = list(bids.values_list("hand__game__match", "side", "hand__game__table", "seat", "blind"))
    seats = Seat.objects.filter(match__in={row[0] for row in rows}).select_related("player", "side")
    players: dict[object, str] = {
        (s.match_id, s.side.position, s.table, s.order): str(s.player) for s in seats
    }
    for is_blind, label in (True, "Blind nils made"), (False, "Nils made"):
        if own := [players.get(row[:4]) or names[row[:2]] for row in rows if row[4] == is_blind]:
            yield f"{label}: {_listed(own)}."


def _comebacks(games: QuerySet[Game]) -> Iterator[tuple[int, tuple[int, int]]]:
    hands = Hand.objects.filter(game__in=games).order_by("game_id", "number")
    rows = hands.values_list("game", "game__match", "game__winners", "standing")
    for (_, match, winners), own in groupby(rows, lambda row: row[:3]):
        totals = [row[3]["totals"] for row in own]
        if len(winners) == 1 and len(totals[0]) == 2:
            yield comeback(totals, winners[0]), (match, winners[0])
