"""Reads matches' derived rows, and describes how two such readings differ."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from league.models import Auction, Bag, Bid, Game, Hand, Match, MatchEvent, Pool, Side, Tricks

Row = dict[str, Any]

HAND_PARTS: dict[type[Model], str] = {
    Bid: "bids",
    Bag: "bags",
    Pool: "pool",
    Tricks: "tricks",
    Auction: "auction",
}
MATCH_COLUMNS = ("status", "outcome", "is_set_aside", "reported_at", "opening_pool")
SIDE_COLUMNS = ("place", "games_won", "tables_won", "score")
GAME_COLUMNS = ("opening_pool", "totals", "winners", "pool", "counts")


class Place(NamedTuple):
    """Where in a match some rows belong. Ids won't do, since a rewritten row has a new one."""

    table: int = 0
    game: int = 0
    hand: int = -1
    part: str = ""

    def __str__(self) -> str:
        game = f"table {self.table}, game {self.game}" if self.table else ""
        hand = f"hand {self.hand}" if self.hand >= 0 else ""
        return ", ".join(filter(None, [game, hand, self.part])) or "the match"


Rows = dict[Place, list[Row]]
Picture = dict[int, Rows]  # By match id.


def picture_of(matches: QuerySet[Match], with_hands_of: Collection[int]) -> Picture:
    picture: Picture = defaultdict(lambda: defaultdict(list))
    for row in matches.order_by().values("pk", *MATCH_COLUMNS):
        picture[row.pop("pk")][Place()].append(row)
    for (match, position), row in _rows(
        Side.objects.filter(match__in=matches), ["match", "position"], SIDE_COLUMNS
    ):
        picture[match][Place(part=f"side {position + 1}")].append(row)
    events = MatchEvent.objects.filter(match__in=matches).values_list("match", "kind")
    for match, kind in events:
        picture[match][Place(part="history")].append({"event": kind})

    games = Game.objects.filter(match__in=matches)
    for (match, table, game), row in _rows(games, ["match", "table", "number"], GAME_COLUMNS):
        picture[match][Place(table, game)].append(row)
    at_hand = ["game__match", "game__table", "game__number", "number"]
    hands = Hand.objects.filter(game__match__in=with_hands_of)
    for (match, table, game, hand), row in _rows(hands, at_hand, ["content", "standing"]):
        picture[match][Place(table, game, hand)].append(row)
    for model, part in HAND_PARTS.items():
        parts = model._base_manager.filter(hand__game__match__in=with_hands_of)
        columns = [each.name for each in model._meta.fields if each.name not in ("id", "hand")]
        for (match, table, game, hand), row in _rows(
            parts, [f"hand__{each}" for each in at_hand], columns
        ):
            picture[match][Place(table, game, hand, part)].append(row)
    return picture


def _rows(
    rows: QuerySet[Any], key: list[str], columns: Iterable[str]
) -> Iterator[tuple[list[int], Row]]:
    for row in rows.order_by("pk").values(*key, *columns):
        yield [row.pop(name) for name in key], row


def differences(stored: Rows, rebuilt: Rows) -> Iterator[str]:
    """For one match."""
    if not stored:
        yield "the bracket calls for this match, and it is missing"
        return
    for place in sorted({*stored, *rebuilt}):
        was, now = stored.get(place, []), rebuilt.get(place, [])
        if was != now:
            yield from (f"{place}: {each}" for each in _row_differences(was, now))


def _row_differences(was: list[Row], now: list[Row]) -> Iterator[str]:
    surplus, lacking = list(was), []
    for row in now:
        if row in surplus:
            surplus.remove(row)
        else:
            lacking.append(row)
    for old, new in zip(surplus, lacking, strict=False):
        yield from value_differences(old, new)
    yield from (f"{_show(row)} should not be there" for row in surplus[len(lacking) :])
    yield from (f"{_show(row)} is missing" for row in lacking[len(surplus) :])


def value_differences(was: object, now: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Goes into JSON as far as both have the same shape."""
    if was == now:
        return
    if isinstance(was, dict) and isinstance(now, dict) and was.keys() == now.keys():
        for key in now:
            yield from value_differences(was[key], now[key], (*path, key.replace("_", " ")))
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for number, (old, new) in enumerate(zip(was, now, strict=True), 1):
            yield from value_differences(old, new, (*path, str(number)))
    else:
        yield f"{' › '.join(path) or 'it'} is {_show(was)}, and should be {_show(now)}"


def _show(value: object) -> str:
    text = "empty" if value in (None, "") else json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 160 else f"{text[:159]}…"
