"""A list reads the same however it was saved."""

import csv
import io
import unicodedata
from dataclasses import astuple

import pytest

from league.spreadsheets.files.reading import read_sheets
from league.spreadsheets.roster import read_roster
from league.text import name_key
from tests.spreadsheets.files import ods, refusals, saved, unzipped, workbook, xls, xlsx, zipped

ROWS = [
    ["Team", "Division", "Venue", "Players"],
    ["007", 1, "The Crown", "Seán Ó Briain; Zoë Hall"],
    ["Rose, Crown and Anchor", 2.0, "Café Royal", "Di O’Neil, Ed Fox"],
]
EXPECTED = [
    ("007", "1", "The Crown"),
    ("Rose, Crown and Anchor", "2", "Café Royal"),
    ("Seán Ó Briain", "007", "", ""),
    ("Zoë Hall", "007", "", ""),
    ("Di O’Neil", "Rose, Crown and Anchor", "", ""),
    ("Ed Fox", "Rose, Crown and Anchor", "", ""),
    ("The Crown", "", None),
    ("Café Royal", "", None),
]


def text(rows=ROWS, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


TEXTS = {
    "commas": text(),
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "pipes": text(delimiter="|"),
    "sep line": "sep=;\n" + text(delimiter=";"),
    "CRLF": text(lineterminator="\r\n"),
    "CR": text(lineterminator="\r"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "spaces round quotes": text(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "no last line end": text().rstrip(),
    "decomposed accents": unicodedata.normalize("NFD", text()),
    "odd spaces": text().replace(" ", "\xa0 \u200b"),
    "NUL padding": text().replace("007", "007\0\0"),
    "zeros kept by formula": text().replace("007", '="007"'),
    "exponent": text().replace("2.0", "2.00E+00"),
    "title with commas": "Ely, Soham, March, and District\n\n" + text(delimiter=";"),
    "export details": "Venue:,Town Hall\nExported:,Monday\n" + text(),
    "group headings": "Who,,Where,\n" + text(),
    "hints": text([ROWS[0], ["(name)", "(1 or 2)", "", ""], *ROWS[1:]]),
    "capitals": text([[heading.upper() for heading in ROWS[0]], *ROWS[1:]]),
    "synonyms": text([["Team Name:", "Div.", "Home pub", "Player(s)"], *ROWS[1:]]),
    "reversed": text([row[::-1] for row in ROWS]),
    "empty rows and columns": text([[], *(["", *row, ""] for row in ROWS), [""] * 6]),
    "repeated header": text([*ROWS[:2], ROWS[0], ROWS[2]]),
    "total": text([*ROWS, ["Total", 3, "", ""], ["Page 1 of 1"]]),
    "code fence": f"```csv\n{text()}```\n",
    "markdown": "".join(
        f"| {' | '.join(map(str, row))} |\n" for row in [ROWS[0], ["---"] * 4, *ROWS[1:]]
    ),
}
ENCODINGS = ["utf-8-sig", "cp1252", "mac-roman", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
FILES = {
    **{name: content.encode() for name, content in TEXTS.items()},
    **{encoding: text().encode(encoding) for encoding in ENCODINGS},
    "UTF-8 saved again as Windows-1252": text().encode("utf-8-sig").decode("cp1252").encode(),
    "two encodings": text(ROWS[:2]).encode() + text(ROWS[2:]).encode("cp1252"),
    "xlsx": xlsx(ROWS),
    "xls": xls(ROWS),
    "ods": ods(ROWS),
}


def entries(source):
    roster = read_roster(source)
    return [astuple(entry)[:-1] for entry in (*roster.teams, *roster.players, *roster.venues)]


def cells(source):
    return [row.cells for row in read_sheets(source)[0].rows]


@pytest.mark.parametrize("form", FILES)
def test_a_file_reads_the_same_in_every_form(form):
    assert entries(FILES[form]) == EXPECTED


@pytest.mark.parametrize("form", TEXTS)
def test_pasted_text_reads_the_same_in_every_form(form):
    assert entries(TEXTS[form]) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("name", ["Seán", "Pádraig", "Café", "Müller", "Siobhán Ní Sé"])
def test_one_accented_name_is_enough_to_tell_the_encoding(name, encoding):
    assert cells(f"Name\r\n{name}\r\n".encode(encoding))[1] == (name,)


@pytest.mark.parametrize(
    "name", ["King’s Head", "SEÁN", "Éire Óg", "Na hÉireann", "£5 Club", "A–Z", "“Big” Jim", "Ó Sé"]
)
def test_windows_text_is_not_taken_for_another_encoding(name):
    assert cells(f"Name\r\n{name}\r\n".encode("cp1252"))[1] == (name,)


@pytest.mark.parametrize(("name", "encoding"), [("Владимир", "cp1251"), ("Łukasz", "cp1250")])
def test_an_encoding_that_cannot_be_told_is_refused_rather_than_garbled(name, encoding):
    assert "CSV UTF-8" in refusals(f"Name\n{name}\n".encode(encoding))[0]


def test_a_mac_letter_is_not_taken_for_a_windows_quotation_mark():
    assert cells("Zoë".encode("mac-roman")) == [("Zoë",)]


def test_invisible_characters_go_but_an_emoji_stays_whole():
    assert cells("A\u200dn\x00n\u202e\n👩\u200d🔬") == [("Ann",), ("👩\u200d🔬",)]


def test_a_quoted_nickname_is_kept():
    assert cells('"Big" Jim\tAnn') == [('"Big" Jim', "Ann")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    rows = read_sheets(b'Team,Players\n\n"The\nCrown",Ann\nBell,Bob')[0].rows
    assert [(row.number, row.cells[0]) for row in rows] == [
        (1, "Team"),
        (3, "The Crown"),
        (4, "Bell"),
    ]


def test_numbers_in_a_workbook_read_as_they_are_shown():
    book = workbook({"Sheet1": [[7, 7.0, 7.5, 7700900123]]})
    book.active["A1"].number_format = "000"
    book.active["D1"].number_format = r"00000\ 000000"
    assert cells(saved(book)) == [("007", "7", "7.5", "07700900123")]


def test_a_workbook_that_understates_its_size_is_read_in_full():
    parts = unzipped(xlsx(ROWS))
    sheet = parts["xl/worksheets/sheet1.xml"]
    assert b'"A1:D3"' in sheet
    parts["xl/worksheets/sheet1.xml"] = sheet.replace(b'"A1:D3"', b'"A1:A1"')
    assert entries(zipped(parts)) == EXPECTED


def test_names_match_whatever_their_case_spacing_or_apostrophe():
    assert name_key(" SEA\u0301N  O’Brien–Lee") == name_key("Seán o'brien-lee")
    assert name_key("Sean") != name_key("Seán")
