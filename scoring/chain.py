"""A game's entries, folded into what now stands on its sheet.

Entries are only ever added. A correction or a void is one more entry, so nothing is undone.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from scoring.problems import Refused


class Kind(StrEnum):
    OPEN = "open"  # The part of a hand that is known before the play: its bids.
    HAND = "hand"
    CORRECT = "correct"
    INSERT = "insert"
    VOID = "void"
    REPORT = "report"  # A result with no hands.
    UNREPORT = "unreport"
    DEALER = "dealer"


CONTENT_KEYS = {
    Kind.OPEN: {"number", "hand"},
    Kind.HAND: {"number", "hand"},
    Kind.CORRECT: {"number", "hand"},
    Kind.INSERT: {"number", "hand"},
    Kind.VOID: {"number"},
    Kind.REPORT: {"result"},
    Kind.UNREPORT: set(),
    Kind.DEALER: {"seat"},
}
ADDS_PLAY = {Kind.OPEN, Kind.HAND, Kind.REPORT}


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    content: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Record:
    hands: tuple[Any, ...] = ()
    open_hand: Any = None
    report: Any = None
    first_dealer: int = 0

    @property
    def all_hands(self) -> list[Any]:
        return [*self.hands] if self.open_hand is None else [*self.hands, self.open_hand]

    @property
    def has_only_bids(self) -> bool:
        return self.open_hand is not None and not self.hands


def count_shared(hands: Sequence[object], others: Sequence[object]) -> int:
    """How many hands two sheets begin with before they differ."""
    pairs = enumerate(zip(hands, others, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(hands), len(others)))


def fold(changes: Iterable[Change]) -> Record:
    record = Record()
    for change in changes:
        record = apply(record, change)
    return record


def apply(record: Record, change: Change) -> Record:
    content = change.content
    match change.kind:
        case Kind.REPORT:
            return replace(record, report=content["result"])
        case Kind.UNREPORT if record.report is None:
            raise Refused.because("There is no reported result to take back.", code="no_report")
        case Kind.UNREPORT:
            return replace(record, report=None)
        case Kind.DEALER:
            return replace(record, first_dealer=content["seat"])
    return _apply_to_hands(record, change.kind, content["number"], content.get("hand"))


def _apply_to_hands(record: Record, kind: Kind, number: int, hand: object) -> Record:
    before, rest = record.hands[: number - 1], record.hands[number - 1 :]
    is_next, exists = number == len(record.hands) + 1, 1 <= number <= len(record.hands)
    match kind:
        case Kind.OPEN if is_next:
            return replace(record, open_hand=hand)
        case Kind.HAND if is_next:
            return replace(record, hands=(*before, hand), open_hand=None)
        case Kind.CORRECT if exists:
            return replace(record, hands=(*before, hand, *rest[1:]))
        case Kind.INSERT if exists or is_next:
            return replace(record, hands=(*before, hand, *rest))
        case Kind.VOID if exists:
            return replace(record, hands=(*before, *rest[1:]))
        case Kind.VOID if is_next and record.open_hand is not None:
            return replace(record, open_hand=None)
    message = f"That is marked as hand {number}, but the next hand is {len(record.hands) + 1}."
    raise Refused.because(message, field="number", code="wrong_number")
