import io
from datetime import date, datetime, time
from fractions import Fraction

import openpyxl
import pytest

from league.spreadsheets.export import csv_text, to_csv, to_xlsx
from league.spreadsheets.roster import read_roster

VALUES = ["Seán", -3, Fraction(-7, 2), Fraction(10), date(2026, 10, 20), time(20, 30), None]
LIKE_FORMULAS = ["=1+1", "+44 Club", "-ve Energy", "@Home", "'=quoted"]


def opened(sheets):
    return openpyxl.load_workbook(io.BytesIO(to_xlsx(sheets)))


def test_csv_for_excel_has_a_byte_order_mark_and_plain_values():
    assert to_csv([VALUES]) == "\ufeffSeán,-3,-3.5,10,2026-10-20,20:30,\r\n".encode()


def test_csv_for_standard_output_has_no_mark_and_unix_line_ends():
    assert csv_text([["a,b", Fraction(2, 3)], ["=x", Fraction(0)]]) == '"a,b",0.6667\n\'=x,0\n'


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r", "\0="])
def test_text_that_starts_like_a_formula_is_guarded_in_csv(start):
    assert csv_text([[f"{start}1"]]).lstrip('"').startswith("'")


def test_a_carriage_return_in_a_name_cannot_start_a_row():
    assert csv_text([["a\r=1"]]) == '"a\n=1"\n'


@pytest.mark.parametrize("write", [to_csv, lambda rows: to_xlsx({"Teams": rows})])
def test_exported_names_import_unchanged(write):
    names = [*LIKE_FORMULAS, "007", "'Tis Us", 'The "Aces", Ely']
    roster = read_roster(write([["Team"], *([name] for name in names)]))
    assert [team.name for team in roster.teams] == names


def test_xlsx_keeps_text_as_text():
    texts = [*LIKE_FORMULAS, "#N/A", "007"]
    cells = opened({"Table": [texts]})["Table"][1]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]


def test_xlsx_keeps_numbers_dates_and_times_as_such():
    values = [cell.value for cell in opened({"Table": [VALUES]})["Table"][1]]
    assert values[:6] == ["Seán", -3, -3.5, 10, datetime.fromisoformat("2026-10-20"), time(20, 30)]


def test_xlsx_headings_are_bold_and_frozen_and_columns_fit():
    sheet = opened({"Table": [["Team", "P"], ["Rose, Crown and Anchor", 1]]})["Table"]
    assert (sheet["A1"].font.bold, sheet["A2"].font.bold) == (True, False)
    assert sheet.freeze_panes == "A2"
    assert sheet.column_dimensions["A"].width > 22 > sheet.column_dimensions["B"].width


def test_sheet_titles_are_made_legal_and_unique():
    titles = ["2026/27: [A]", "", "'x'", "X", "History", "y" * 40, "y" * 41]
    assert opened({title: [] for title in titles}).sheetnames == [
        *["2026 27 A", "Sheet", "x", "X (2)", "History (2)"],
        *["y" * 31, "y" * 27 + " (2)"],
    ]


def test_characters_that_xml_forbids_are_dropped():
    name = "A\x00n\x0b\ud800n\uffff"
    assert opened({"T\x01": [[name]]})["T"]["A1"].value == "Ann"
    assert to_csv([[name]]).decode("utf-8-sig") == "Ann\r\n"


def test_a_workbook_of_no_sheets_still_opens():
    assert len(opened({}).sheetnames) == 1
