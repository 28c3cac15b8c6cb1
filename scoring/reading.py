"""JSON from a file or a request, within limits."""

import json

from scoring.problems import Refused

MOST_BYTES = 1_000_000
DEEPEST = 12


def read_json(raw: bytes) -> object:
    if len(raw) > MOST_BYTES:
        raise Refused.because("That is over the limit of 1 MB.", code="too_large")
    try:
        value = json.loads(_as_text(raw), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        message = f"That isn't JSON: see line {error.lineno}, column {error.colno}."
        raise Refused.because(
            message if raw.strip() else "That is empty.", code="not_json"
        ) from None
    except ValueError:
        raise Refused.because("That has a number too long to read.", code="not_json") from None
    except RecursionError:
        raise _too_deep() from None
    _check_depth(value)
    _check_letters(value)
    return value


def _as_text(raw: bytes) -> str:
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Python would keep the last of two equal keys, and drop a rule or a hand in silence."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refused.because(f"{json.dumps(key[:40])} is given twice.", code="repeated_key")
        found[key] = value
    return found


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(DEEPEST + 1):
        level = [
            inner
            for each in level
            if isinstance(each, list | dict)
            for inner in (each.values() if isinstance(each, dict) else each)
        ]
    if level:
        raise _too_deep()


def _check_letters(value: object) -> None:
    """JSON can spell half of a surrogate pair, which no reply could then quote."""
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise Refused.because("That has a broken letter in it.", code="not_json") from None


def _too_deep() -> Refused:
    return Refused.because(f"That is nested more than {DEEPEST} deep.", code="too_deep")
