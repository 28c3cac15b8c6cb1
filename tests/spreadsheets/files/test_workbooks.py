from tests.spreadsheets.samples import cells, saved, workbook, xlsx


def test_numbers_in_a_workbook_read_as_they_are_shown():
    book = workbook({"Sheet1": [[7, 7.0, 7.5, 7700900123]]})
    book.active["A1"].number_format = "000"
    book.active["D1"].number_format = r"00000\ 000000"
    assert cells(saved(book)) == [("007", "7", "7.5", "07700900123")]


def test_a_failed_formula_is_not_taken_for_an_empty_cell():
    assert cells(xlsx([["Aces", "#N/A"]])) == [("Aces", "#N/A")]
