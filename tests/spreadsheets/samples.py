"""Builds the files that the tests read, and reads them."""

import io
import struct
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest

from league.spreadsheets.files.reading import read_worksheets
from league.spreadsheets.roster import read_roster
from scoring.problems import Refused


def refusals(source, of="teams"):
    with pytest.raises(Refused) as refused:
        read_roster(source, of=of)
    return [problem.message for problem in refused.value.problems]


def rows_of(source, encoding=""):
    return read_worksheets(source, {"Team", "Name", "Players"}.__contains__, encoding)[0].rows


def cells(source, encoding=""):
    return [row.cells for row in rows_of(source, encoding)]


def refusal_code(source, encoding=""):
    with pytest.raises(Refused) as refused:
        rows_of(source, encoding)
    (problem,) = refused.value.problems
    return problem.code


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(rows):
    return saved(workbook({"Sheet1": rows}))


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows, more_xml="", manifest=""):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    table = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{table}{more_xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xls(rows, more_cells=(), *, password=False):
    """An Excel 97 workbook of one sheet. `more_cells` are (row, column, value), from 0."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(part):
        return record(0x0809, struct.pack("<HH12x", 0x0600, part))

    def cell(row, column, value):
        place = struct.pack("<HHH", row, column, 0)
        if isinstance(value, str):
            text = struct.pack("<HB", len(value), 1) + value.encode("utf-16-le")
            return record(0x0204, place + text)
        return record(0x0203, place + struct.pack("<d", value))

    def contents(sheet_offset):
        lock = record(0x002F, struct.pack("<H4x", 1)) if password else b""
        sheet = record(0x0085, struct.pack("<IHBB", sheet_offset, 0, 6, 0) + b"Sheet1")
        return begin(0x05) + lock + sheet + record(0x000A)

    cells = [(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row)]
    sheet = begin(0x10) + b"".join(cell(*each) for each in [*cells, *more_cells]) + record(0x000A)
    return old_office_file("Workbook", contents(len(contents(0))) + sheet)


def old_office_file(stream_name, stream):
    """A compound file: a header, a sector table, a directory, then one stream of eight sectors."""
    free, end, table_sector = -1, -2, -3

    def entry(name, kind, child, start, size):
        label = f"{name}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBBiii36xiQ", label, len(label), kind, 1, free, free, child, start, size
        )

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10i", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    table = struct.pack("<10i", table_sector, end, *range(3, 10), end)
    directory = entry("Root Entry", 5, 1, end, 0) + entry(stream_name, 2, free, 2, 4096)
    return (
        header.ljust(512, b"\xff")
        + table.ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream.ljust(4096, b"\0")
    )
