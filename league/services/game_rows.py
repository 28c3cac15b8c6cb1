"""Brings a game's derived rows into line with its sheet."""

from collections import defaultdict
from itertools import takewhile
from typing import Any

from league.models import Bag, Bid, Hand, Pool, Tricks
from league.queries import prepared
from league.queries.sheets import Sheet
from scoring.games.facts import BagFact, BidFact, PoolFact, TrickFact

ROW_OF_FACT: dict[type, Any] = {BidFact: Bid, BagFact: Bag, PoolFact: Pool, TrickFact: Tricks}


def hand_rows(sheet: Sheet) -> list[Hand]:
    return [
        Hand(
            game=sheet.game,
            number=number,
            content=sheet.record.hands[number - 1],
            standing={"totals": list(step.state.totals), **step.state.figures()},
        )
        for number, step in enumerate(sheet.counted_steps, 1)
    ]


def store(sheet: Sheet) -> bool:
    """Returns whether the game's result changed. Hands before the first change are left alone."""
    game, wanted = sheet.game, hand_rows(sheet)
    stored = [(hand.content, hand.standing) for hand in prepared.hands_of(game.pk)]
    pairs = zip(wanted, stored, strict=False)
    kept = len(list(takewhile(lambda pair: (pair[0].content, pair[0].standing) == pair[1], pairs)))
    if kept < len(stored):
        game.hands.filter(number__gt=kept).delete()

    rows = defaultdict(list)
    added = Hand.objects.bulk_create(wanted[kept:])
    for hand, step in zip(added, sheet.counted_steps[kept:], strict=True):
        for fact in step.facts:
            model = ROW_OF_FACT[type(fact)]
            rows[model].append(model(hand_id=hand.pk, **vars(fact)))
    for model, of_model in rows.items():
        model.objects.bulk_create(of_model)

    before = game.result
    game.totals = None if sheet.totals is None else list(sheet.totals)
    game.winners, game.pool = list(sheet.winners), sheet.pool
    game.save(update_fields=["totals", "winners", "pool", "opening_pool"])
    return game.result != before
