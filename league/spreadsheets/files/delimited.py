"""Cut a CSV file, or pasted text, into cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from league.spreadsheets.files.formulas import unguard
from league.spreadsheets.files.grid import RowBuilder, Worksheet
from league.spreadsheets.limits import HEADER_SEARCH_ROWS, MAX_FILE_BYTES
from league.text import tidy
from scoring.problems import Refused

IsHeading = Callable[[str], bool]

_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=(?P<separator>[^\w\n"])"?[\t;, ]*\n', re.IGNORECASE)
# How programs write 007 so that Excel keeps the zeros.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def read_delimited(text: str, is_heading: IsHeading, *, pasted: bool) -> Worksheet:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared["separator"], text[declared.end() :]
    else:
        separator = _find_separator(text, is_heading, pasted=pasted)
    records = _records(text, separator or "\t")  # Text with no separator has no tabs.
    return Worksheet(RowBuilder().build(records), separator=separator)


def _find_separator(text: str, is_heading: IsHeading, *, pasted: bool) -> str:
    """The one that cuts out the most headings. Counting won't do: names have commas too."""
    lines = [line for line in text.split("\n") if line.strip()][:HEADER_SEARCH_ROWS]
    best = max(_SEPARATORS, key=lambda s: (_headings(lines, s, is_heading), _lines_cut(lines, s)))
    headings = _headings(lines, best, is_heading)
    cuts_most_lines = _lines_cut(lines, best) > len(lines) / 2
    if headings > 1 or (headings == 1 and cuts_most_lines):
        return best
    if "\t" in text and (pasted or not cuts_most_lines or best == "\t"):
        return "\t"
    if any(is_heading(tidy(line)) for line in lines):
        return ""
    if pasted or len(lines) == 1:  # "Smith, Joan" is one name, and "Crown,Ann,Bob" is three.
        sign = re.escape(best)
        cells = [line for line in lines if re.search(rf"{sign}(\S|.*{sign})", line)]
        return best if _lines_cut(cells, best) >= len(lines) / 2 else ""
    return best if cuts_most_lines else ""


def _headings(lines: list[str], separator: str, is_heading: IsHeading) -> int:
    """The most headings that this separator finds side by side in any one line."""
    cut_lines = (line[:2000].split(separator) for line in lines if separator in line)
    return max((sum(is_heading(tidy(cell)) for cell in cells) for cells in cut_lines), default=0)


def _lines_cut(lines: list[str], separator: str) -> int:
    """Lines with the separator, other than in quotes or in a list like "The Crown: Ann, Bob"."""
    return sum(separator in re.sub(r'"[^"]*"', "", line).partition(": ")[0] for line in lines)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    # Strict reading keeps a stray quote from swallowing the rows below it. But it also refuses
    # `"Big" Jim` and a space after a closing quote, which people type, so those are put right.
    ends = re.escape(separator) + r"\n"
    nickname = rf'(?<![^{ends}]) *+"[^"{ends}]++" *+[^"{ends}][^{ends}]*+'
    text = re.sub(nickname, lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    text = re.sub(rf'" ++(?![^{ends}])', '"', text)
    csv.field_size_limit(MAX_FILE_BYTES)  # RowBuilder refuses a long cell, and names its row.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for record in reader:
            yield [_as_typed(value) if value else "" for value in record]
            number += 1
    except csv.Error:
        raise Refused.because(
            f'In row {number}, a quotation mark (") is opened and never closed. '
            "Close it or remove it.",
            code="open_quote",
        ) from None


def _as_typed(value: str) -> str:
    formula = _TEXT_FORMULA.fullmatch(value)
    return formula[1] if formula else unguard(value)
