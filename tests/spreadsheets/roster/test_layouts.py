import pytest

from league.spreadsheets.roster import PlayerRow, TeamRow, VenueRow, read_roster
from tests.spreadsheets.samples import refusals, saved, workbook


def squads(source, of="teams"):
    roster = read_roster(source, of=of)
    return {t.name: [p.name for p in roster.players if p.team == t.name] for t in roster.teams}


def players(source):
    return [player.name for player in read_roster(source, of="players").players]


def divisions(source):
    return {team.name: team.division for team in read_roster(source).teams}


@pytest.mark.parametrize(
    "cell",
    ["Ann; Bob; Cy", "Ann, Bob, and Cy", "Ann / Bob & Cy", "Ann\nBob\nCy", "Ann;Bob;n/a;Cy;"],
)
def test_players_in_one_cell_are_split(cell):
    assert squads(f'Team,Players\nCrown,"{cell}"'.encode()) == {"Crown": ["Ann", "Bob", "Cy"]}


def test_a_name_is_not_split_inside_a_word_or_brackets_or_before_junior():
    cell = "Sandy Anand (capt, sec), Bob Ray, Jr."
    assert squads(f"Team\tPlayers\nCrown\t{cell}") == {
        "Crown": ["Sandy Anand (capt, sec)", "Bob Ray, Jr."]
    }


def test_players_may_have_a_column_each_and_the_captain_may_be_among_them():
    source = b"Team,Captain,Player 1,Player 2,Player 3\nCrown,Ann,ann,Bob,TBC\nBell,Cy,Di"
    assert squads(source) == {"Crown": ["Ann", "Bob"], "Bell": ["Cy", "Di"]}


def test_a_teams_contact_details_are_its_captains_unless_headed_otherwise():
    source = b"Player 2,Team,Phone,Captain,Player 2 email\nBob,Crown,01353 1,Ann,bob@example.com"
    assert read_roster(source).players == (
        PlayerRow("Bob", "Crown", "bob@example.com", "", 2),
        PlayerRow("Ann", "Crown", "", "01353 1", 2, "captain"),
    )


def test_contact_details_with_no_clear_owner_go_to_nobody():
    roster = read_roster(b"Team,Players,Phone\nCrown,Ann & Bob,01353 1")
    assert [player.phone for player in roster.players] == ["", ""]
    assert "contact details in row 2" in roster.notes[0]


def test_a_row_per_player_lists_each_team_and_venue_once_as_first_spelt():
    roster = read_roster(
        b"Surname,First name,Team,Pub,E-mail,Mobile,Captain\n"
        b"Lee,Ann,Crown A,,ann@example.com,07700 900123,yes\n"
        b"Ray,Bob,CROWN A,The Crown,,,no\n"
        b"Dunn,Cy,Crown B,the crown,,,\n"
    )
    assert roster.teams == (
        TeamRow("Crown A", "", "The Crown", 2),
        TeamRow("Crown B", "", "The Crown", 4),
    )
    assert roster.venues == (VenueRow("The Crown", "", None, 3),)
    assert roster.players == (
        PlayerRow("Ann Lee", "Crown A", "ann@example.com", "07700 900123", 2, "captain"),
        PlayerRow("Bob Ray", "Crown A", "", "", 3),
        PlayerRow("Cy Dunn", "Crown B", "", "", 4),
    )


def test_a_players_home_address_is_not_given_to_the_pub():
    assert read_roster(b"Player,Team,Pub,Address\nAnn,A,Crown,1 Elm Rd").venues[0].address == ""


def test_a_merged_team_cell_covers_its_players():
    book = workbook({"S": [["Team", "Player"], ["Crown", "Ann"], [None, "Bob"], ["Bell", "Cy"]]})
    book.active.merge_cells("A2:A3")
    assert squads(saved(book)) == {"Crown": ["Ann", "Bob"], "Bell": ["Cy"]}


def test_a_list_of_venues():
    roster = read_roster(b"Pub,Address,Postcode,Capacity\nCrown,1 High St,CB7 4AA,2.0\nBell,,,")
    assert roster.venues == (
        VenueRow("Crown", "1 High St, CB7 4AA", 2, 2),
        VenueRow("Bell", "", None, 3),
    )
    assert roster.teams == roster.players == ()


@pytest.mark.parametrize(
    ("headings", "of", "kind"),
    [
        ("Name,Notes", "teams", "teams"),
        ("Name,Notes", "players", "players"),
        ("Name,Pub", "teams", "teams"),
        ("Name,Team", "teams", "players"),
        ("Name,Mobile", "teams", "players"),
        ("Name,Capacity", "teams", "venues"),
    ],
)
def test_the_other_columns_say_what_name_means(headings, of, kind):
    roster = read_roster(f"{headings}\nBell,2".encode(), of=of)
    assert [entry.name for entry in getattr(roster, kind)] == ["Bell"]


def test_a_column_for_one_player_is_not_split():
    assert players(b"Player\nLee, Ann\nRay, Bob") == ["Lee, Ann", "Ray, Bob"]


def test_a_column_that_counts_players_names_none():
    assert squads(b"Team,Players\nCrown,6\nBell,7") == {"Crown": [], "Bell": []}


@pytest.mark.parametrize(
    "source",
    [
        b"Division 1\nTeam,Pub\nAces,Crown\n\nDivision 2\nTeam,Pub\nJoy Division,Bell",
        "Division 1:\nAces\nBye\n\nDivision 2:\nJoy Division",
    ],
)
def test_division_titles_apply_to_the_teams_below_them(source):
    assert divisions(source) == {"Aces": "Division 1", "Joy Division": "Division 2"}


def test_teams_named_like_headings_or_totals_are_kept():
    names = ["Aces", "Players", "Total Eclipse", "Sum 41", "Team 1", "2.5 Men", "5:15 Club"]
    assert list(squads("\n".join(names))) == names


def test_notes_tell_what_was_left_out_or_assumed():
    roster = read_roster(
        b"Winter League\nTeam,Div,Player,Phone,Shirt,\n"
        b"Crown,1,Ann,4.47701E+11,yes,\nBell,,Ann,,,late\nBye,1,,,,\nTotal,2,,,,"
    )
    assert roster.notes == (
        "Skipped row 1 as a title: “Winter League”.",
        "Skipped row 6 as a total or footer: “Total, 2”.",
        "The column “Shirt” is not used.",
        "Column F has no heading and is not used. It has “late” in row 4.",
        "“4.47701E+11” in row 3 is left out: it is not a whole phone number.",
        "“Ann” in row 4 is not in the same team as in row 3, so they are read as two people.",
        "Skipped row 5 as a bye: “Bye, 1”.",
        "“Bell” in row 4 has no division.",
    )
    assert [player.team for player in roster.players] == ["Crown", "Bell"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nBob\nCy",
        "1. Ann\n2) Bob\n3.Cy",
        "• Ann\n- Bob\n* Cy",
        "Ann, Bob and Cy",
        "Tonight:\nAnn, Bob, Cy",
        "Players:\n1. Ann\n2. Bob\n3. Cy",
        "Players\nName\nAnn\nBob\nCy",
        "1\tAnn\n2\tBob\n3\tCy",
        "Ann\tBob\tCy",
    ],
)
def test_a_pasted_list_of_players(text):
    assert players(text) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize(
    "source",
    [
        "The Crown: Ann, Bob\nRose, Crown and Anchor\n007: Cy",
        b"The Crown: Ann, Bob\nRose, Crown and Anchor\n007: Cy",
        "1. The Crown: Ann & Bob\n2. Rose, Crown and Anchor\n3. 007: Cy",
        "The Crown\tAnn\tBob\nRose, Crown and Anchor\n007\tCy",
        'The Crown\t"Ann\nBob"\nRose, Crown and Anchor\n007\tCy',
    ],
)
def test_a_list_of_teams_needs_no_headings(source):
    assert squads(source) == {
        "The Crown": ["Ann", "Bob"],
        "Rose, Crown and Anchor": [],
        "007": ["Cy"],
    }


def test_a_line_with_a_comma_is_one_team_and_the_preview_says_so():
    roster = read_roster("Rose, Crown and Anchor")
    assert [team.name for team in roster.teams] == ["Rose, Crown and Anchor"]
    assert "is read as one team" in roster.notes[0]


def test_only_the_visible_sheet_with_headings_is_read():
    book = workbook(
        {"About": [["Hello"]], "Now": [["Team"], ["Aces"]], "Old": [["Team"], ["Kings"]]}
    )
    book["Old"].sheet_state = "hidden"
    assert squads(saved(book)) == {"Aces": []}


def test_sheets_of_teams_players_and_venues_are_read_together():
    sheets = {
        "Teams": [["Team", "Pub", "Captain"], ["Aces", "Crown", "Ann"]],
        "Players": [["Name", "Team"], ["Ann", "aces"], ["Bob", "Aces"]],
        "Pubs": [["Pub", "Capacity"], ["Crown", 2]],
    }
    source = saved(workbook(sheets))
    assert squads(source) == {"Aces": ["Ann", "Bob"]}
    assert read_roster(source).venues == (VenueRow("Crown", "", 2, 2),)


def test_a_sheet_for_each_division():
    book = workbook({"Div 1": [["Team"], ["Aces"]], "Div 2": [["Team"], ["Kings"]]})
    assert divisions(saved(book)) == {"Aces": "Div 1", "Kings": "Div 2"}


def test_two_sheets_that_may_be_two_seasons_are_refused():
    book = workbook({"2025": [["Team"], ["Aces"]], "2026": [["Team"], ["Kings"]]})
    assert "“2025” and “2026” both list teams" in refusals(saved(book))[0]


def test_a_problem_in_one_of_several_sheets_names_the_sheet():
    book = workbook({"About": [["Hello"]], "Squads": [["Team", "Player"], [None, "Ann"]]})
    assert refusals(saved(book))[0].startswith("In row 2 of sheet “Squads”,")


def test_a_name_that_is_taken_for_a_heading_is_not_dropped_in_silence():
    roster = read_roster("Team\nAces\nHome Team\nBells\nTEAM\nCrown")
    assert [team.name for team in roster.teams] == ["Aces", "Bells", "Crown"]
    (note,) = roster.notes
    assert "Home Team" in note
