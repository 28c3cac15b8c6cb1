"""Cut a CSV file, or pasted text, into cells."""

import re
from collections.abc import Iterator

from league.spreadsheets.files.formulas import unguard
from league.spreadsheets.files.grid import RowBuilder, Worksheet
from league.spreadsheets.roster.headings import HEADER_SEARCH_ROWS, recognise
from league.text import tidy
from scoring.problems import Refused

_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=(?P<separator>[^\w\n"])"?[\t;, ]*\n', re.IGNORECASE)
# How programs write 007 so that Excel keeps the zeros.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def read_delimited(text: str, *, pasted: bool) -> Worksheet:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared["separator"], text[declared.end() :]
    else:
        separator = _find_separator(text, pasted=pasted)
    return Worksheet(RowBuilder().build(_records(text, separator)), separator=separator)


def _find_separator(text: str, *, pasted: bool) -> str:
    """The headings decide where they can: a comma may as well be part of a name."""
    lines = [line for line in text.split("\n") if line.strip()][:HEADER_SEARCH_ROWS]
    best = max(_SEPARATORS, key=lambda s: (_headings(lines, s), _lines_cut(lines, s)))
    headings = _headings(lines, best)
    cuts_most_lines = _lines_cut(lines, best) > len(lines) / 2
    if headings > 1 or (headings == 1 and cuts_most_lines):
        return best
    if "\t" in text:
        return "\t"
    if pasted or len(lines) == 1 or any(recognise(tidy(line)) for line in lines):
        return ""
    return best if cuts_most_lines else ""


def _headings(lines: list[str], separator: str) -> int:
    """The most headings that this separator finds side by side in any one line."""
    cut_lines = (line[:2000].split(separator) for line in lines if separator in line)
    return max(
        (sum(recognise(tidy(cell)) is not None for cell in cells) for cells in cut_lines), default=0
    )


def _lines_cut(lines: list[str], separator: str) -> int:
    """Lines with the separator, other than in quotes or in a list like "The Crown: Ann, Bob"."""
    return sum(separator in re.sub(r'"[^"]*"', "", line).partition(": ")[0] for line in lines)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    # The csv module either lets a stray quote swallow the rows below it or, when strict, refuses
    # `"Big" Jim` and a space after a closing quote. People type all three.
    ends = re.escape(separator) + r"\n"
    cell_pattern = re.compile(
        rf'(?: *+"(?P<quoted>(?:[^"]++|"")*+)" *+|(?P<plain>[^{ends}]*+))(?P<end>[{ends}]|\Z)'
    )
    number = 1
    record: list[str] = []
    for cell in cell_pattern.finditer(text):
        if cell["quoted"] is not None:
            value = cell["quoted"].replace('""', '"')
        elif (value := cell["plain"]).lstrip().startswith('"') and value.count('"') == 1:
            raise Refused.because(
                f'In row {number}, a quotation mark (") is opened and never closed. '
                "Close it or remove it.",
                code="open_quote",
            )
        record.append(_as_typed(value) if value else "")
        if cell["end"] in ("\n", ""):
            yield record
            number, record = number + 1, []


def _as_typed(value: str) -> str:
    formula = _TEXT_FORMULA.fullmatch(value)
    return formula[1] if formula else unguard(value)
