"""Tells a file's rosters from its fixtures and its league tables, and reads each as what it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from league.spreadsheets import league_tables, match_headings, own_export
from league.spreadsheets.files.grid import Row, Worksheet
from league.spreadsheets.files.reading import read_worksheets
from league.spreadsheets.fixtures import Fixtures, Locale, columns, grids, read_fixtures, ticks
from league.spreadsheets.fixtures.rows import first_few
from league.spreadsheets.league_tables import LeagueTable
from league.spreadsheets.names import has_letters
from league.spreadsheets.own_export import OwnExport
from league.spreadsheets.roster import Roster, roster_in
from league.spreadsheets.roster import meanings as roster_meanings
from league.spreadsheets.roster.columns import Entrants
from league.spreadsheets.roster.header import find_header
from league.spreadsheets.roster_headings import recognise
from league.text import quoted
from scoring.problems import Refused


@dataclass(frozen=True)
class Layout:
    source: Worksheet  # As the file has it.
    sheet: Worksheet  # As a plain list: without its league tables, and with any grid unfolded.
    header: int | None  # The index of its row of headings.
    meanings: tuple[str, ...]  # By column. One that is not used has none.
    tables: Sequence[LeagueTable] = ()
    beside_a_grid: Sequence[Row] = ()  # They are not read.
    is_chosen: bool = False  # By the file's owner, in place of what was worked out.
    is_left_out: bool = False

    @property
    def has_fixtures(self) -> bool:
        return not self.is_left_out and bool(set(self.meanings) & set(match_headings.SIDES))

    @property
    def has_a_roster(self) -> bool:
        return not (self.is_left_out or self.has_fixtures or self.has_settings)

    @property
    def has_settings(self) -> bool:
        return own_export.has_settings(self.source)

    @property
    def body(self) -> Sequence[Row]:
        return self.sheet.rows[0 if self.header is None else self.header + 1 :]

    def heading(self, column: int) -> str:
        return "" if self.header is None else self.sheet.rows[self.header].cell(column)

    def meaning(self, chosen: Sequence[str]) -> "Layout":
        """With these meanings in place of its own."""
        meanings = (*chosen, *[""] * (len(self.meanings) - len(chosen)))
        if meanings == self.meanings:
            return self
        return replace(self, meanings=meanings, is_chosen=True, is_left_out=not any(meanings))

    def left_out(self) -> "Layout":
        return replace(self, meanings=("",) * len(self.meanings), is_left_out=True)


@dataclass(frozen=True)
class Lists:
    roster: Roster
    fixtures: Fixtures
    tables: Sequence[LeagueTable] = ()
    own: OwnExport = field(default_factory=OwnExport)
    unread: dict[str, list[str]] = field(default_factory=dict)  # Why, by the sheet's name.

    @property
    def unread_notes(self) -> list[str]:
        return [
            f"The sheet {quoted(name)} can't be read, and is left out. {' '.join(why[:5])}"
            for name, why in self.unread.items()
        ]


def worksheets_in(source: bytes | str, encoding: str = "") -> tuple[Worksheet, ...]:
    def is_heading(text: str) -> bool:
        return len(text) > 1 and bool(recognise(text) or match_headings.recognise(text))

    return read_worksheets(source, is_heading, encoding)


def layouts_of(
    sheets: Sequence[Worksheet], of: Entrants, *, is_pasted: bool, only_fixtures: bool = False
) -> list[Layout]:
    """`of` says what a roster's names are where no heading does."""
    filled = [each for each in sheets if each.rows]
    found = [_layout(each, of, is_pasted, only_fixtures and len(filled) == 1) for each in filled]
    if any(each.has_fixtures for each in found):  # Beside those, a roster must say that it is one.
        return [
            each.left_out()
            if each.has_a_roster and (only_fixtures or each.header is None or not each.body)
            else each
            for each in found
        ]
    return found


def _layout(source: Worksheet, of: Entrants, is_pasted: bool, must_be_fixtures: bool) -> Layout:
    if own_export.has_settings(source):
        return Layout(source, source, 0, ())
    grid, rest = grids.cut_out(own_export.folded(source))
    rest, tables = league_tables.cut_out(rest)
    sheet = grid or ticks.folded(rest)
    beside = [row for row in rest.rows if grid and sum(map(has_letters, row.filled)) > 1]
    header, meanings = columns.meanings_of(sheet)
    has_roster_headings = header is None and find_header(sheet.rows) is not None
    are_fixtures = columns.looks_like_fixtures(sheet, header, meanings) and not has_roster_headings
    has_more = (
        bool(sheet.rows[0 if header is None else header + 1 :])
        if are_fixtures
        else has_roster_headings and bool(sheet.rows[2:])
    )
    is_only_tables = bool(tables) and not has_more
    if is_only_tables:  # It stays whole, so that its owner can still take the teams from it.
        sheet, header, meanings = source, find_header(source.rows), {}
    elif not (are_fixtures or must_be_fixtures):
        header, meanings = roster_meanings.meanings_of(sheet, of, is_pasted=is_pasted)
    width = max(len(row.cells) for row in sheet.rows)
    while not any(row.cell(width - 1) for row in sheet.rows):
        width -= 1
    by_column = tuple(meanings.get(at, "") for at in range(width))
    return Layout(source, sheet, header, by_column, tables, beside, is_left_out=is_only_tables)


def read_lists(
    sheets: Sequence[Worksheet],
    layouts: Sequence[Layout],
    of: Entrants,
    locale: Locale,
    *,
    is_pasted: bool,
) -> Lists:
    """A sheet that can't be read is left out, so long as another can."""
    used = [each for each in layouts if not each.is_left_out]
    unread = {each.name: [each.fault] for each in sheets if each.fault}
    tables = [table for each in layouts for table in each.tables]
    try:
        lists = (
            _read(used, of, locale, is_pasted)
            if used or not tables
            else Lists(Roster(), Fixtures())
        )
    except Refused:
        faults = {e.source.name: _faults(e, of, locale) for e in used} if used[1:] else {}
        sound = [each for each in used if faults.get(each.source.name) == []]
        if len(sound) == len(used) or all(each.has_settings for each in sound):
            raise
        lists = _read(sound, of, locale, is_pasted)
        unread |= {name: why for name, why in faults.items() if why}
    notes = [f"The hidden sheet {quoted(each.name)} is not used." for each in sheets if each.hidden]
    notes += [
        f"The sheet {quoted(each.sheet.name)} is not used."
        for each in layouts
        if each.is_left_out and not each.tables
    ]
    notes += [
        f"{quoted(each.sheet.name) if sheets[1:] else 'This'} is read as a grid, with the home "
        "sides down its edge unless its corner says otherwise. Its empty cells make no fixtures."
        for each in used
        if each.sheet.rows[0].number == 0  # Only an unfolded grid has a made-up row of headings.
    ]
    if beside := [row.place for each in used for row in each.beside_a_grid]:
        notes.append(
            f"Only the grid is read, and not the rest of {first_few(beside)}. "
            "If that is another list, put it on a sheet of its own."
        )
    roster = replace(lists.roster, notes=(*notes, *lists.roster.notes))
    return replace(lists, roster=roster, tables=tables, unread=unread)


def _faults(layout: Layout, of: Entrants, locale: Locale) -> list[str]:
    try:
        _read([layout], of, locale, is_pasted=False)
    except Refused as refusal:
        return [each.message for each in refusal.problems if each.code != "empty"]
    return []


def _read(layouts: Sequence[Layout], of: Entrants, locale: Locale, is_pasted: bool) -> Lists:
    for each in layouts:
        _check_meanings(each)
    own = own_export.read([each.source for each in layouts], locale)
    drives = {name for name, each in own.competitions.items() if each.results or each.entrants}
    of_fixtures = [(e.sheet, e.header, e.meanings) for e in layouts if e.has_fixtures]
    roster, fixtures = Roster(), read_fixtures(of_fixtures, locale, drives)
    headed = [
        roster_meanings.headed_as(each.sheet, each.header, each.meanings)
        if each.is_chosen
        else each.sheet
        for each in layouts
        if each.has_a_roster
    ]
    if headed or not of_fixtures:
        roster = roster_in(headed, of, is_pasted=is_pasted)
    elif not (fixtures.rows or drives):
        message = "There are no matches in this. Check that it is the right list."
        raise Refused.because(" ".join([message, *fixtures.notes[:2]]), code="empty")
    rows = (
        replace(e, games=own.games[e.place]) if e.place in own.games else e for e in fixtures.rows
    )
    return Lists(roster, replace(fixtures, rows=tuple(rows)), own=own)


def fixtures_in(
    source: bytes | str, locale: Locale, *, meanings: Sequence[str] = (), encoding: str = ""
) -> Lists:
    """For a caller who knows that it has fixtures. `meanings` are those of its first sheet."""
    sheets, is_pasted = worksheets_in(source, encoding), isinstance(source, str)
    layouts = layouts_of(sheets, "teams", is_pasted=is_pasted, only_fixtures=True)
    if meanings and layouts:
        layouts[0] = layouts[0].meaning(meanings)
    if not any(each.has_fixtures for each in layouts):
        if any(each.tables for each in layouts):
            message = "This is a league table, and has no matches. Give the list of results."
            raise Refused.because(message, code="league_table")
        raise Refused.because(
            "No columns of home and away sides were found. Head them “Home” and “Away”, or say "
            "what each column holds.",
            field="columns",
            code="columns" if layouts else "empty",
        )
    with_fixtures = [each.left_out() if each.has_a_roster else each for each in layouts]
    return read_lists(sheets, with_fixtures, "teams", locale, is_pasted=is_pasted)


def _check_meanings(layout: Layout) -> None:
    allowed = match_headings.MEANINGS if layout.has_fixtures else roster_meanings.MEANINGS
    if stray := next((each for each in layout.meanings if each and each not in allowed), None):
        kind = "of matches" if layout.has_fixtures else "with no home and away sides"
        label = (roster_meanings.MEANINGS | match_headings.MEANINGS)[stray]
        message = f"A list {kind} can't have a column for {quoted(label)}. Choose another meaning."
        raise Refused.because(message, field="columns", code="columns")
