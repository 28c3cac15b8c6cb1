"""Write rows as CSV and xlsx, where a name is never taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from fractions import Fraction
from itertools import chain, count, islice, zip_longest
from typing import TYPE_CHECKING

from league.spreadsheets.files.formulas import guard, looks_like_formula
from league.spreadsheets.files.grid import column_letter
from league.text import tidy

if TYPE_CHECKING:
    from openpyxl.worksheet._write_only import WriteOnlyWorksheet

Cell = str | int | Fraction | date | time | None

_DECIMAL_PLACES = 4
_NARROWEST, _WIDEST = 6, 50
_ROWS_THAT_SET_WIDTHS = 500
_LONGEST_TITLE = 31
_ILLEGAL_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ILLEGAL_IN_TITLE = re.compile(r"[\\/?*:\[\]\U00010000-\U0010ffff]")


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    """CSV for standard output."""
    return _csv(rows, line_end="\n")


def to_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """CSV for download. Without the byte-order mark, Excel would garble accents."""
    return _csv(rows, line_end="\r\n").encode("utf-8-sig")


def to_xlsx(sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> bytes:
    """A workbook with a sheet for each title, whose first row is its headings."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)  # Which holds one row in memory, however many there are.
    for title, rows in sheets.items():
        _fill(workbook.create_sheet(_sheet_title(title, workbook.sheetnames)), iter(rows))
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _csv(rows: Iterable[Sequence[Cell]], line_end: str) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator=line_end).writerows(
        [guard(_text(cell)) if isinstance(cell, str) else _text(cell) for cell in row]
        for row in rows
    )
    return file.getvalue()


def _text(cell: Cell) -> str:
    match cell:
        case None:
            return ""
        case str():
            # Before Python 3.13, csv may leave a lone CR unquoted, where it would start a row.
            return re.sub(r"\r\n?", "\n", _ILLEGAL_IN_XML.sub("", cell))
        case Fraction():
            return f"{float(round(cell, _DECIMAL_PLACES)):f}".rstrip("0").rstrip(".")
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M}"
        case time():
            return f"{cell:%H:%M}"
        case _:
            return str(cell)


def _fill(sheet: "WriteOnlyWorksheet", rows: Iterator[Sequence[Cell]]) -> None:
    first = list(islice(rows, _ROWS_THAT_SET_WIDTHS))
    for column, cells in enumerate(zip_longest(*first)):
        width = max(_NARROWEST, *(len(_text(cell)) + 2 for cell in cells))
        dimensions = sheet.column_dimensions  # type: ignore[attr-defined]  # Its stub lacks it.
        dimensions[column_letter(column)].width = min(width, _WIDEST)
    sheet.freeze_panes = "A2"
    for number, row in enumerate(chain(first, rows)):
        sheet.append([_cell(sheet, value, is_heading=number == 0) for value in row])


def _cell(sheet: "WriteOnlyWorksheet", value: Cell, is_heading: bool) -> object:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    cell = WriteOnlyCell(sheet)
    match value:
        case str():
            cell.value = text = _text(value)
            cell.data_type = "s"  # openpyxl takes "=1" for a formula, "#N/A" for an error.
            cell.quotePrefix = looks_like_formula(text)  # Still text after an edit.
        case Fraction():
            cell.value = float(value)
        case datetime() | time():
            cell.value = value.replace(tzinfo=None)  # Excel has no time zones.
            cell.number_format = "hh:mm" if isinstance(value, time) else "yyyy-mm-dd hh:mm"
        case _:
            cell.value = value
    if is_heading:
        cell.font = Font(name=cell.font.name, size=cell.font.size, bold=True)
    return cell


def _sheet_title(wanted: str, taken: Iterable[str]) -> str:
    unavailable = {title.casefold() for title in taken} | {"history"}  # Excel reserves that one.
    legal = tidy(_ILLEGAL_IN_TITLE.sub(" ", wanted)).strip("' ") or "Sheet"
    suffixes = (f" ({number})" if number > 1 else "" for number in count(1))
    titles = (legal[: _LONGEST_TITLE - len(suffix)].rstrip("' ") + suffix for suffix in suffixes)
    return next(title for title in titles if title.casefold() not in unavailable)
