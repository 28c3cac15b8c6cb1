"""A program that turns an xls or ods workbook on standard input into JSON on standard output.

Calamine lays out a sheet's whole grid, and aborts the process if memory runs out. One cell in
the far corner would take the server down, so it gets a process and a memory limit of its own.
"""

import io
import json
import sys
from contextlib import suppress

from league.spreadsheets.files.values import cell_text
from league.spreadsheets.limits import MAX_SCANNED_CELLS, MAX_UNPACKED_BYTES, MEGABYTE

EXIT_TOO_LARGE = 3

_MEMORY_BYTES = 400 * MEGABYTE


def main() -> int:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _limit_memory()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > MAX_SCANNED_CELLS:
            return EXIT_TOO_LARGE
        records = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append((about.name, hidden, records, sheet.merged_cell_ranges or []))
    answer = json.dumps(sheets)
    if len(answer) > MAX_UNPACKED_BYTES:
        return EXIT_TOO_LARGE
    print(answer)
    return 0


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS may decline. The time limit still holds.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except MemoryError:
        sys.exit(EXIT_TOO_LARGE)
