"""Read workbooks: xlsx with openpyxl, and the rest with calamine.

Calamine reads xlsx too, but it loses the zeros of a number shown as 007, and takes #N/A for empty.
"""

import io
import json
import re
import subprocess
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from league.spreadsheets.files import calamine_process
from league.spreadsheets.files.grid import TOO_SPREAD_OUT, RowBuilder, Worksheet
from league.spreadsheets.files.values import cell_text
from league.text import tidy
from scoring.problems import Refused

DAMAGED = (
    "This workbook is damaged and can't be read. Open it in your spreadsheet program "
    "and save it again as .xlsx or CSV, or paste its cells instead."
)

_CALAMINE_SECONDS = 10
_MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]+\d+):[A-Z]+(\d+)"')


@dataclass(frozen=True, slots=True)
class _RawWorksheet:
    name: str
    hidden: bool
    records: Iterable[list[str]]
    # The last row of each merged cell, by its first row and column, all counted from 0.
    merged: dict[tuple[int, int], int]


def read_xlsx(data: bytes) -> tuple[Worksheet, ...]:
    # openpyxl warns of features that it would lose on saving, which an import never does.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")
    try:
        return _build(list(_xlsx_sheets(data)))
    except Refused:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged file happens to cause.
        raise Refused.because(DAMAGED, code="damaged") from error


def read_xls_or_ods(data: bytes) -> tuple[Worksheet, ...]:
    try:
        child = subprocess.run(
            [sys.executable, "-m", calamine_process.__name__],
            cwd=Path(__file__).parents[3],  # Finds this package even where it isn't installed.
            input=data,
            capture_output=True,
            timeout=_CALAMINE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise Refused.because(TOO_SPREAD_OUT, code="too_large") from error
    if child.returncode == calamine_process.EXIT_TOO_LARGE or b"memory alloc" in child.stderr:
        raise Refused.because(TOO_SPREAD_OUT, code="too_large")
    if child.returncode:
        raise Refused.because(DAMAGED, code="damaged")
    return _build(
        [
            _RawWorksheet(
                name, hidden, records, {(top, left): end for (top, left), (end, _) in merged}
            )
            for name, hidden, records, merged in json.loads(child.stdout)
        ]
    )


def _xlsx_sheets(data: bytes) -> Iterator[_RawWorksheet]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils import coordinate_to_tuple
    from openpyxl.utils.escape import unescape

    # Read-only mode streams the cells that exist, rather than laying out the whole grid.
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    for sheet in reader.wb.worksheets:
        sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
        records = (
            [
                "" if cell.value is None else unescape(cell_text(cell.value, cell.number_format))
                for cell in row
            ]
            for row in sheet.iter_rows()
        )
        # Read-only mode leaves merged cells out, so they come from the sheet's own XML.
        merged = {}
        for corner, bottom in _MERGED_RANGE.findall(reader.archive.read(paths[sheet.title])):
            top, left = coordinate_to_tuple(corner.decode())
            merged[top - 1, left - 1] = int(bottom) - 1
        yield _RawWorksheet(sheet.title, sheet.sheet_state != "visible", records, merged)


def _build(raw_sheets: list[_RawWorksheet]) -> tuple[Worksheet, ...]:
    builder = RowBuilder()
    several = sum(not raw.hidden for raw in raw_sheets) > 1
    sheets = []
    for raw in raw_sheets:
        name = tidy(raw.name[:100])
        rows = () if raw.hidden else builder.build(_fill_merged(raw), name if several else "")
        sheets.append(Worksheet(rows, name, hidden=raw.hidden))
    return tuple(sheets)


def _fill_merged(raw: _RawWorksheet) -> Iterator[list[str]]:
    """Repeat a merged cell in each of its rows, as for a team's name beside its players."""
    carried: dict[int, tuple[str, int]] = {}
    for index, record in enumerate(raw.records):
        if any(record):
            carried = {column: span for column, span in carried.items() if span[1] >= index}
            for column, (text, _) in carried.items():
                record.extend([""] * (column + 1 - len(record)))
                record[column] = text
            for column, text in enumerate(record):
                if (index, column) in raw.merged:
                    carried[column] = text, raw.merged[index, column]
        yield record
