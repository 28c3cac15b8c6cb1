"""Recognise rows that are not part of a list: totals, dividing lines and division titles."""

import re
from collections.abc import Sequence
from itertools import pairwise

from league.spreadsheets.files.grid import Row

_THINGS = r"(?:teams?|players?|venues?|pubs?|pairs?|entries|rows?|records?)"
_FOOTER = re.compile(
    rf"(?:(?:grand |sub-? ?)?totals?|(?:sum|count)(?! \d))"
    rf"(?: (?:number |no\.? )?(?:of )?{_THINGS})?"
    rf"[ :=-]*(?:\d+(?: {_THINGS})?)?"
    rf"|\(?\d+ {_THINGS}(?: in (?:all|total)| total)?\)?|(?:number|no\.?) of {_THINGS}[ :=\d]*"
    rf"|{_THINGS} (?:count|total)[ :=\d]*"
    r"|page \d+(?: of \d+)?|end of (?:list|report)"
    r"|(?:printed|exported|generated|(?:last )?updated)(?::| on | by | at | \d).*",
    re.IGNORECASE,
)
_BYE = re.compile(
    r"x+|(.* )?dummy( .*)?|\(?bye( ?\d| week)?\)?|free( week)?|no (game|match)|[-–—]+", re.I
)
_NOT_YET_KNOWN = re.compile(
    r"t\.?b\.?[acd]\.?|\?+|(winner|loser)s? (of .+|(match|tie|game|[qs]f|semi\S*)? ?\d+)", re.I
)
_FIGURE = re.compile(r"[\d\s.,£€$%/:-]+")
_DIVIDER = re.compile(r":?[-=_*–—]{3,}:?|```\w*")
# Only the usual names of divisions match, because a team may be called "Joy Division".
_DIVISION = re.compile(
    r"(?:div(?:ision)?\.?|section|group) ?(?:\d{1,2}|\b(?:[a-h]|one|two|three|four|five|six))"
    r"|(?:premier|first|second|third|fourth|fifth|\d(?:st|nd|rd|th)) division"
    r"|premier(?:ship| league)?|championship|league (?:[1-4]|one|two|three|four)",
    re.IGNORECASE,
)


def is_divider(row: Row) -> bool:
    return all(_DIVIDER.fullmatch(cell) for cell in row.filled)


def is_footer(row: Row) -> bool:
    """A total or a print line, with nothing but figures beside it."""
    words = [cell for cell in row.filled if not _FIGURE.fullmatch(cell)]
    return bool(words) and all(_FOOTER.fullmatch(cell) for cell in words)


def is_bye(team: str) -> bool:
    """A "Bye" only evens out a division's numbers. It is skipped, since a draw adds its own."""
    return team.casefold() == "bye"


def is_bye_in_a_fixture(side: str) -> bool:
    return _BYE.fullmatch(side) is not None


def is_not_yet_known(side: str) -> bool:
    return _NOT_YET_KNOWN.fullmatch(side) is not None


def filled_down(values: Sequence[str]) -> list[str]:
    """Where a value is written only on the first of its rows, repeat it on the others.

    A column that ever repeats a value is not of that kind, so its gaps are real.
    """
    if any(one and one == other for one, other in pairwise(values)):
        return list(values)
    above = ""
    return [above := own or above for own in values]


def division_named(text: str) -> str:
    """The division that a title such as "Division 2:" names, if it names one."""
    name = text.removesuffix(":")
    return name if _DIVISION.fullmatch(name) else ""


def find_division(text: str) -> str:
    """The division that a longer title names, as in "Results: Division 2"."""
    found = re.search(rf"\b(?:{_DIVISION.pattern})\b", text, re.IGNORECASE)
    return found[0] if found else ""


def division_title(row: Row) -> str:
    return division_named(row.filled[0]) if len(row.filled) == 1 else ""
