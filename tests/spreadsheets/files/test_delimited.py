import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.text import tidy
from tests.spreadsheets.samples import cells, refusal_code, rows_of


def test_invisible_characters_go_but_an_emoji_stays_whole():
    assert cells("A\u200dn\x00n\u202e\n👩\u200d🔬") == [("Ann",), ("👩\u200d🔬",)]


def test_a_quoted_nickname_is_kept():
    assert cells('"Big" Jim\tAnn') == [('"Big" Jim', "Ann")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    rows = rows_of(b'Team,Players\n\n"The\nCrown",Ann\nBell,Bob')
    assert [(row.number, row.cells[0]) for row in rows] == [
        (1, "Team"),
        (3, "The Crown"),
        (4, "Bell"),
    ]


def test_a_nickname_and_a_quoted_cell_can_share_a_row():
    assert cells('sep=,\n"Big" Jim, "Rose, Crown" ,"Ann"') == [('"Big" Jim', "Rose, Crown", "Ann")]


@given(
    st.lists(
        st.text('a",\n', min_size=1).map("a{}".format) | st.just('"a" a'), min_size=1, max_size=6
    )
)
def test_whatever_a_program_writes_is_read_back(row):
    file = io.StringIO()
    csv.writer(file).writerow(row)
    assert cells("sep=,\n" + file.getvalue()) == [tuple(map(tidy, row))]


@pytest.mark.parametrize("text", ['"Aces\nKings', '"Aces\n"Kings"\nJokers'])
def test_a_stray_quote_does_not_swallow_the_rows_below(text):
    assert refusal_code(text) == "open_quote"


def test_a_huge_cell_is_not_taken_for_a_stray_quote():
    assert refusal_code("x" * 200_000) == "too_large"
