"""One division's timetable, in a form that is quick to alter and to judge."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from scoring.tournament.round_robin import round_robin


@dataclass(slots=True)
class Grid:
    """The first half of a division's season, which fixes the rest.

    Each team holds a *row*, and each week of the half is a *slot*. Sets of slots and of weeks
    are bit masks. Every alteration is undone by making it again.
    """

    teams: list[int]
    opponents: list[list[int | None]]
    """By row and slot: the opponent's row, or None in a free week."""
    home: list[int]
    away: list[int]
    slots: int
    meetings: int

    @classmethod
    def of(cls, places: Sequence[int | None], meetings: int) -> "Grid":
        """The round robin of an even number of places. To meet an empty one is a free week."""
        filled = {place: team for place, team in enumerate(places) if team is not None}
        row_of = {place: row for row, place in enumerate(filled)}
        slots = len(places) - 1
        opponents: list[list[int | None]] = [[None] * slots for _ in filled]
        home, away = [0] * len(filled), [0] * len(filled)
        for slot, matches in enumerate(round_robin(len(places))):
            for first, second in matches:
                if first in filled and second in filled:
                    host, guest = row_of[first], row_of[second]
                    opponents[host][slot], opponents[guest][slot] = guest, host
                    home[host] |= 1 << slot
                    away[guest] |= 1 << slot
        return cls(list(filled.values()), opponents, home, away, slots, meetings)

    def copy(self) -> "Grid":
        opponents = [row[:] for row in self.opponents]
        return replace(
            self, teams=self.teams[:], opponents=opponents, home=self.home[:], away=self.away[:]
        )

    def matches(self) -> Iterator[tuple[int, int, int]]:
        """Every (week, home team, away team) of the season."""
        for row, team in enumerate(self.teams):
            weeks = self.home_weeks(row)
            for week in range(self.slots * self.meetings):
                opponent = self.opponents[row][week % self.slots]
                if opponent is not None and weeks >> week & 1:
                    yield week, team, self.teams[opponent]

    def home_weeks(self, row: int) -> int:
        weeks = 0
        for half in range(self.meetings):
            weeks |= (self.away if half % 2 else self.home)[row] << half * self.slots
        return weeks

    def unevenness(self, row: int) -> int:
        return _unevenness(self.home[row], self.away[row], self.meetings)

    def swap_teams(self, row: int, other: int) -> None:
        self.teams[row], self.teams[other] = self.teams[other], self.teams[row]

    def turn_round(self, row: int, slot: int) -> None:
        """Swap home for away. The opponent's row must be turned round too."""
        self.home[row] ^= 1 << slot
        self.away[row] ^= 1 << slot

    def swap_slots(self, rows: Iterable[int], slot: int, other: int) -> None:
        """Swap two weeks for some rows, which must include all their opponents in those weeks."""
        both = 1 << slot | 1 << other
        for row in rows:
            opponents = self.opponents[row]
            opponents[slot], opponents[other] = opponents[other], opponents[slot]
            for masks in (self.home, self.away):
                if (masks[row] & both).bit_count() == 1:
                    masks[row] ^= both

    def linked_rows(self, row: int, slot: int, other: int) -> list[int]:
        """The fewest rows that can swap two weeks along with `row`."""
        rows = [row]
        for reached in rows:
            for opponent in (self.opponents[reached][slot], self.opponents[reached][other]):
                if opponent is not None and opponent not in rows:
                    rows.append(opponent)
        return rows


@lru_cache(maxsize=1 << 16)
def _unevenness(home: int, away: int, meetings: int) -> int:
    """One for two home or away matches running, four for three running, nine for four..."""
    played = home | away
    half = [home >> slot & 1 for slot in range(played.bit_length()) if played >> slot & 1]
    season = (at_home ^ meeting % 2 for meeting in range(meetings) for at_home in half)
    return sum((len(list(run)) - 1) ** 2 for _, run in groupby(season))
