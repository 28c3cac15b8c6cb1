"""Read a list that has no headings: a team or a player to a line."""

import re
from collections.abc import Sequence

from league.spreadsheets import furniture
from league.spreadsheets.columns import Entrants
from league.spreadsheets.grid import Row
from league.spreadsheets.people import split_names
from league.spreadsheets.register import Register
from league.spreadsheets.text import quoted

_BULLET = re.compile(r"^(?:\(?\d{1,4}[.)](?!\d)|\d{1,4} ?[-–:](?= )|[•·◦▪●‣]|[-–—*](?= |$))\s*")
_TEAM_AND_PLAYERS = re.compile(r"(?P<team>.*?)\s*:(?!\d)\s*(?P<players>.*)")


def read_list(rows: Sequence[Row], of: Entrants, register: Register) -> None:
    division = ""
    # Where lines have several cells, the leftmost column in use is the teams'.
    wide = (row.cells.index(row.filled[0]) for row in rows if len(row.filled) > 1)
    team_column = min(wide, default=None)
    for row in rows:
        cells = [cell for cell in (_BULLET.sub("", row.filled[0]), *row.filled[1:]) if cell]
        if not cells or furniture.is_rule(row):
            continue
        if furniture.is_footer(row):
            register.skip(row, "a total or footer")
        elif (named := furniture.division_title(row)) and of == "teams":
            division = named
        elif named:
            register.skip(row, "a title")
        elif of == "players":
            _read_players(row, cells, register, alone=len(rows) == 1)
        elif team_column is not None and not any(row.cells[: team_column + 1]):
            _refuse_teamless(row, register)
        else:
            _read_team(row, cells, division, register)


def _read_players(row: Row, cells: list[str], register: Register, *, alone: bool) -> None:
    if len(cells) > 1 and cells[0].isdecimal():
        cells = cells[1:]
    if alone:
        for cell in cells:
            for name in register.names_in(row, cell):
                register.add_player(row, name)
    elif len(cells) > 1:
        register.refuse(
            row,
            "no_headings",
            "there is more than one cell, and nothing says what each holds. Give one name a line, "
            "or add headings such as “First name”, “Surname” and “Phone” above the list.",
        )
    else:
        if len(split_names(cells[0])) > 1:
            register.note(f"{quoted(cells[0])} in {row.place} is read as one player.")
        register.add_player(row, cells[0])


def _read_team(row: Row, cells: list[str], division: str, register: Register) -> None:
    team, *players = cells
    if not players and (parts := _TEAM_AND_PLAYERS.fullmatch(team)):
        team, players = parts["team"], [parts["players"]]
    elif not players and re.search("[,;|]", team):
        register.note(
            f"{quoted(team)} in {row.place} is read as one team. "
            "To give a team's players, write them like “The Crown: Ann, Bob”."
        )
    if not team:
        _refuse_teamless(row, register)
    elif odd := next(filter(_is_no_name, players), None):
        register.refuse(
            row,
            "no_headings",
            f"{quoted(odd)} doesn't look like a player. Add headings such as “Team”, “Division”, "
            "“Venue” and “Players” above the list.",
        )
    else:
        register.add_team(row, team, division)
        for cell in players:
            for name in register.names_in(row, cell):
                register.add_player(row, name, team)


def _is_no_name(text: str) -> bool:
    return bool(re.fullmatch(r"[\d +()]+|\S+@\S+", text) or furniture.division_named(text))


def _refuse_teamless(row: Row, register: Register) -> None:
    register.refuse(
        row, "missing_name", "there are players but no team. Start the line with the team's name."
    )
