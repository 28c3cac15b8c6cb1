"""Brings a game's derived rows into line with its sheet."""

from collections import defaultdict
from typing import Any

from league.db import statements
from league.models import Auction, Bag, Bid, Hand, Pool, Tricks
from league.queries import prepared
from league.queries.sheets import Sheet
from scoring.chain import count_shared
from scoring.games.facts import AuctionFact, BagFact, BidFact, PoolFact, TrickFact

ROW_OF_FACT: dict[type, Any] = {
    BidFact: Bid,
    BagFact: Bag,
    PoolFact: Pool,
    TrickFact: Tricks,
    AuctionFact: Auction,
}


def _hand_rows(sheet: Sheet, after: int = 0) -> list[Hand]:
    return [
        Hand(
            game=sheet.game,
            number=number,
            content=sheet.record.hands[number - 1],
            standing={"totals": list(step.state.totals), **step.state.figures()},
        )
        for number, step in enumerate(sheet.counted_steps[after:], after + 1)
    ]


def store(sheet: Sheet, kept: int | None = None) -> bool:
    """Returns whether the game's result changed. Hands before the first change are left alone.

    `kept` is how many hands are stored, from a caller who knows that none of them has changed.
    """
    game = sheet.game
    if kept is None:
        kept = _drop_changed_hands(sheet)
    rows = defaultdict(list)
    added = _hand_rows(sheet, after=kept)
    statements.insert(added)
    for hand, step in zip(added, sheet.counted_steps[kept:], strict=True):
        for fact in step.facts:
            model = ROW_OF_FACT[type(fact)]
            rows[model].append(model(hand_id=hand.pk, **vars(fact)))
    for of_one_model in rows.values():
        statements.insert(of_one_model)

    before = game.result
    game.totals = None if sheet.totals is None else list(sheet.totals)
    game.winners, game.pool = list(sheet.winners), sheet.pool
    statements.update(game, "totals", "winners", "pool", "opening_pool")
    return game.result != before


def _drop_changed_hands(sheet: Sheet) -> int:
    wanted, stored = (
        [(hand.content, hand.standing) for hand in hands]
        for hands in (_hand_rows(sheet), prepared.hands_of(sheet.game.pk))
    )
    kept = count_shared(wanted, stored)
    if kept < len(stored):
        sheet.game.hands.filter(number__gt=kept).delete()
    return kept
