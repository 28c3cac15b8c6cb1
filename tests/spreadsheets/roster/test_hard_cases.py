import io
import os
import zipfile

import pytest

from league.spreadsheets import near_names
from league.spreadsheets.fixtures import Fixtures
from league.spreadsheets.layouts import layouts_of, read_lists, worksheets_in
from league.spreadsheets.roster import read_roster
from tests.spreadsheets.fixtures.test_reading import HERE, read
from tests.spreadsheets.samples import refusals, xlsx


def squads(roster):
    return {t.name: [p.name for p in roster.players if p.team == t.name] for t in roster.teams}


def test_a_line_of_commas_is_a_team_and_its_players():
    assert squads(read_roster("Crown,Ann,Bob")) == {"Crown": ["Ann", "Bob"]}
    assert squads(read_roster("Crown, Ann, Bob\nBell")) == {"Crown": ["Ann", "Bob"], "Bell": []}
    assert squads(read_roster("The Crown, Leeds")) == {"The Crown, Leeds": []}


def test_a_name_with_an_address_is_a_venue():
    roster = read_roster("Name,Address,Phone\nThe Crown,1 High Street,01632 960001")
    assert ([(v.name, v.address) for v in roster.venues], roster.players) == (
        [("The Crown", "1 High Street")],
        (),
    )


def test_a_count_of_players_is_not_one():
    roster = read_roster("Name\tPhone\nAnn\t01\nBob\t02\nPlayer Count:\t2", of="players")
    assert [each.name for each in roster.players] == ["Ann", "Bob"]


def test_a_team_may_be_named_only_on_its_first_row():
    text = "Team,Player\nCrown,Ann\n,Bob\nBell,\n,Cy"
    assert squads(read_roster(text)) == {"Crown": ["Ann", "Bob"], "Bell": ["Cy"]}
    assert "row 4" in refusals("Team,Player\nCrown,Ann\nCrown,Bob\n,Cy")[0]


@pytest.mark.parametrize("header", ["", "Team\n"])
def test_sub_headings_are_divisions(header):
    roster = read_roster(f"{header}Premier\nCrown\nChampionship\nBell")
    assert [(t.name, t.division) for t in roster.teams] == [
        ("Crown", "Premier"),
        ("Bell", "Championship"),
    ]


@pytest.mark.parametrize(
    ("second", "address"), [("1 High St", "1 High St"), ("", "1 High St"), ("9 Mill Rd", "")]
)
def test_an_address_is_the_pubs_unless_its_players_have_different_ones(second, address):
    text = f"Team,Pub,Address,Player\nA,Crown,1 High St,Ann\nA,Crown,{second},Bob"
    assert read_roster(text).venues[0].address == address


def test_a_workbook_may_be_large_for_its_pictures():
    file = io.BytesIO(xlsx([["Team"], ["Crown"]]))
    with zipfile.ZipFile(file, "a") as book:
        book.writestr("xl/media/image1.png", os.urandom(2_650_000))
    assert squads(read_roster(file.getvalue())) == {"Crown": []}


@pytest.mark.parametrize(
    "text",
    [b"North,Crown,Ann\nSouth,Bell,Bob", "Player\tName\tWho\nNorth\tCrown\tAnn\nSouth\tBell\tBob"],
)
def test_the_owners_choice_of_columns_overrules_the_headings(text):
    sheets = worksheets_in(text)
    (layout,) = layouts_of(sheets, "teams", is_pasted=False)
    chosen = layout.meaning(["division", "team", "player"])
    roster = read_lists(sheets, [chosen], "teams", HERE, is_pasted=False).roster
    assert (squads(roster), roster.teams[1].division) == (
        {"Crown": ["Ann"], "Bell": ["Bob"]},
        "South",
    )


@pytest.mark.parametrize(
    ("known", "listed", "is_likely"),
    [
        ("The Crown", "Crown", True),
        ("King's Arms", "Kings Arms", True),
        ("Rose & Crown", "Rose and Crown", True),
        ("Crown A", "Crown 'A'", True),
        ("St. Mary's", "St Marys", True),
        ("Red Lion", "Red Lyon", False),
        ("Crown", "Crown Inn", False),
        ("Crown A", "Crown B", None),
        ("Team 11", "Team 12", None),
        ("Bell", "Bull", None),
        ("Crown", "CROWN", None),
    ],
)
def test_near_names(known, listed, is_likely):
    roster, _, asked = near_names.settle(read_roster(listed), Fixtures(), {"team": [known]}, {})
    assert [each.is_likely for each in asked] == [is_likely][: is_likely is not None]
    assert roster.teams[0].name.title() == (known if is_likely else listed).title()


def test_two_that_play_each_other_are_never_one():
    assert near_names.settle(read_roster("X Y"), read("Crown v The Crown"), {}, {})[2] == []
