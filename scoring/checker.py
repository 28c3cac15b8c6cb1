"""Reads untrusted JSON, and collects every problem on the way."""

import json
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeGuard

from scoring.problems import Problem, Refused

LONGEST_QUOTE = 40


def is_whole(value: object) -> TypeGuard[int]:
    # bool is an int in Python, but `true` is no number of tricks.
    return type(value) is int


def quote(value: object) -> str:
    """A value as its sender wrote it, short and safe to store or print."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if is_whole(value) and value.bit_length() > 64:
        return "a huge number"
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = text.encode(errors="replace").decode()
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def join_words(words: Sequence[str], conjunction: str) -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


class Checker:
    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def fault(self, field: str, code: str, message: str) -> None:
        self.problems.append(Problem(field, code, message))

    def finish(self) -> None:
        """Stop here if anything is wrong: what follows may rely on what was read."""
        if self.problems:
            raise Refused(*self.problems)

    def mapping(
        self, value: object, field: str, what: str, keys: Collection[str]
    ) -> Mapping[str, object]:
        """An object with no keys but `keys`. Anything else ends the reading at once."""
        if not isinstance(value, dict):
            self.fault(field, "not_an_object", f"{what} must be an object, not {quote(value)}.")
            raise Refused(*self.problems)
        unknown = [str(key) for key in value if key not in keys]
        for key in unknown[:20]:
            guess = get_close_matches(key[:LONGEST_QUOTE], keys, n=1)
            hint = f' Did you mean "{guess[0]}"?' if guess else ""
            name = quote(key).strip('"')
            self.fault(
                f"{field}.{name}" if field else name,
                "unknown_key",
                f"{what} can't have {quote(key)}.{hint}",
            )
        return value

    def whole(self, value: object, field: str, what: str, least: int, most: int) -> int:
        """A whole number in a range; `least` stands in for a bad one so that reading goes on."""
        if value is None:
            self.fault(field, "missing", f"{what} is missing.")
        elif not is_whole(value):
            self.fault(field, "not_whole", f"{what} must be a whole number, not {quote(value)}.")
        elif not least <= value <= most:
            allowed = f"{least:,}" if least == most else f"from {least:,} to {most:,}"
            self.fault(field, "out_of_range", f"{what} must be {allowed}, not {quote(value)}.")
        else:
            return value
        return least

    def side(self, value: object, field: str, what: str, sides: int) -> int:
        """A side's number. The refusal doesn't quote it: paper counts from 1, and JSON from 0."""
        if is_whole(value) and not 0 <= value < sides:
            message = (
                f"{what} is not at this table. Sides are numbered 1 to {sides} on paper, "
                f"and 0 to {sides - 1} in JSON."
            )
            self.fault(field, "out_of_range", message)
            return 0
        return self.whole(value, field, what, 0, sides - 1)

    def flag(self, value: object, field: str, what: str) -> bool:
        if not isinstance(value, bool):
            self.fault(field, "not_a_flag", f"{what} must be true or false, not {quote(value)}.")
        return value is True

    def choice(self, value: object, field: str, what: str, choices: Collection[str]) -> str:
        if isinstance(value, str) and value in choices:
            return value
        listed = join_words(list(choices), "or")
        if value is None:
            self.fault(field, "missing", f"{what} is missing; it must be {listed}.")
        else:
            message = f"{what} must be {listed}, not {quote(value)}."
            self.fault(field, "unknown_choice", message)
        return next(iter(choices))

    def items(self, value: object, field: str, what: str, most: int) -> list[object]:
        if not isinstance(value, list):
            self.fault(field, "not_a_list", f"{what} must be a list, not {quote(value)}.")
        elif len(value) > most:
            self.fault(field, "too_many", f"{what} can't number more than {most:,}.")
        else:
            return value
        return []
