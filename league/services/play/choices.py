"""When two phones differ, the table chooses. The match's history keeps both versions."""

from dataclasses import replace

from league.models import Match, MatchEvent
from league.queries.sheets import Sheet, phones_record, sheet_at
from league.services.actors import Actor
from league.services.locking import locked_match
from league.services.play import appending
from league.services.play.entries import Receipt, Submission, reused_id, stale
from league.services.play.match_status import record_event
from scoring.chain import Change, Kind
from scoring.problems import Refused

MOST_CHOICES = 200


def record_choice(actor: Actor, match: Match, sent: Submission, chose: str) -> Receipt:
    """`sent` is this phone's version, and follows the entry that gave the other's.

    It changes no sheet: if it was chosen, the phone sends it again as an ordinary entry.
    """
    with locked_match(match) as match:
        sheet = sheet_at(match, sent.address)
        seen, record = sheet.sequence_of(sent.after), phones_record(sheet, [], sent.after)
        if not seen or record is None:
            raise stale(sheet)
        detail = {
            "id": str(sent.id),
            "address": list(sent.address),
            "seen": seen,
            "number": sent.change.content.get("number"),
            "kind": sent.change.kind.value,
            "content": _to_keep(match, sheet.with_record(record), sent.change),
            "chose": chose,
        }
        earlier = [each.detail for each in match.events.filter(kind=MatchEvent.Kind.CHOSE)]
        if detail in earlier:
            return Receipt(seen, False, sheet)
        if any(each["id"] == detail["id"] for each in earlier):
            raise reused_id(sheet)
        if len(earlier) >= MOST_CHOICES:
            message = f"A match's history keeps at most {MOST_CHOICES} such choices."
            raise Refused.because(message, code="too_many")
        record_event(actor, match, MatchEvent.Kind.CHOSE, detail=detail)
        return Receipt(seen, True, sheet)


def _to_keep(match: Match, sheet: Sheet, change: Change) -> dict[str, object] | None:
    """None for a version that could not stand on that sheet, and so can't be put into words."""
    if "hand" in change.content:
        before = sheet.record.hands[: change.content["number"] - 1]
        sheet = sheet.with_record(replace(sheet.record, hands=before, open_hand=None, report=None))
        kind = Kind.OPEN if change.kind is Kind.OPEN else Kind.HAND
        change = Change(kind, {**change.content, "number": len(before) + 1})
    try:
        appending.checked(match, sheet, change)
    except Refused:
        return None
    if "hand" not in change.content:
        return dict(change.content)
    # A penalty's reason is typed text, which erasing a player would have to find here too.
    hand = change.content["hand"]
    penalties = [
        {key: value for key, value in each.items() if key != "reason"}
        for each in hand.get("penalties") or ()
    ]
    return {"hand": {**hand, "penalties": penalties}}
