"""What each text column holds. A model says so in `TEXT`; erasing, hiding and downloads read it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from django.db.models import Model

from scoring.games.penalties import LONGEST_REASON


class Text(Enum):
    PERSONAL = auto()  # A player's own name or contact details.
    TYPED = auto()  # Words that may mention a player.
    HANDS = auto()  # JSON in which the reasons for penalties are typed words.
    COPIED = auto()  # JSON that is rebuilt from other rows, and repeats their text.
    SECRET = auto()  # A password, a token or a digest of one.
    PLAIN = auto()  # Beermat's own, an account's, or the name of a thing.


def columns_of(model: type[Model], *kinds: Text) -> list[str]:
    return [name for kind in kinds for name in getattr(model, "TEXT", {}).get(kind, "").split()]


def reworded(model: type[Model], column: str, value: Any, reword: Callable[[str], str]) -> Any:
    """A column's value, with `reword` applied to each part that may mention a player."""
    if column in columns_of(model, Text.TYPED):
        return reword(value)[: getattr(model._meta.get_field(column), "max_length", None)]
    if column in columns_of(model, Text.HANDS):
        # A reason that grew too long would stop its hand from counting.
        return _in_json(
            value, lambda key, text: reword(text)[:LONGEST_REASON] if key == "reason" else text
        )
    return _in_json(value, lambda key, text: reword(text))


def _in_json(value: Any, reword: Callable[[str, str], str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _in_json(each, reword, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_in_json(each, reword, key) for each in value]
    return reword(key, value) if isinstance(value, str) else value
