"""Dates and times with the day first, or as North America has them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from dateutil import parser
from django.utils import dateformat, timezone

_is_month_first = ContextVar("is_month_first", default=False)
_IN_FIGURES = re.compile(r"(?<![\d/.:-])(\d\d?)[/.-](\d\d?)(?:[/.-]\d|$)")


@contextmanager
def shown(zone: ZoneInfo, is_month_first: bool) -> Iterator[None]:
    before = _is_month_first.set(is_month_first)
    try:
        with timezone.override(zone):
            yield
    finally:
        _is_month_first.reset(before)


def written(when: date | time, pattern: str, is_month_first: bool | None = None) -> str:
    """`pattern` is Django's, with the day first. By default the style is that being `shown`."""
    if _is_month_first.get() if is_month_first is None else is_month_first:
        pattern = re.sub(r"j ([FM])( Y)?", lambda at: f"{at[1]} j{', Y' if at[2] else ''}", pattern)
        pattern = re.sub(r"^([Dl]) (?=[FM])", r"\1, ", pattern)
        half = r"\a\m" if getattr(when, "hour", 0) < 12 else r"\p\m"
        pattern = re.sub(r"H(:i(:s)?)", lambda at: f"g{at[1]} {half}", pattern)
    write = dateformat.time_format if isinstance(when, time) else dateformat.format
    return write(when, pattern)  # type: ignore[arg-type]


def day_comes_first(text: str) -> set[bool]:
    """What its dates in figures show: 22/12/2026 that it does, and 01/02/2027 nothing."""
    pairs = [(int(one), int(other)) for one, other in _IN_FIGURES.findall(text)]
    return {one > 12 for one, other in pairs if (one > 12) != (other > 12)}


def typed_parts(text: str, is_day_first: bool) -> dict[str, int]:
    """Those of a date's day, month and year that were typed. Raises ValueError if it is none."""
    if day := re.fullmatch(r"(\d\d?)(st|nd|rd|th)?", text):
        return {"day": int(day[1])}
    dayfirst = is_day_first and not re.match(r"\d{4}", text)
    try:
        # The parser fills gaps from a default, so what two defaults agree on is what was typed.
        one, other = (
            parser.parse(text, default=default, dayfirst=dayfirst, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 15))  # noqa: DTZ001
        )
    except ArithmeticError:
        raise ValueError("A number is too large.") from None
    parts = "day", "month", "year"
    return {
        part: getattr(one, part) for part in parts if getattr(one, part) == getattr(other, part)
    }
