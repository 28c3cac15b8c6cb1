"""Choosing how many weeks each division takes, and how hard to search."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from scoring.tournament.round_robin import rounds_per_half
from scoring.tournament.season._grid import Grid
from scoring.tournament.season._search import RUTHLESS, SPARING, Draft, Search, Venue
from scoring.tournament.season._sharing import place_teams

_STEPS_PER_TEAM = 600
_MOST_STEPS_PER_CALENDAR = 20_000


@dataclass(frozen=True, slots=True)
class Planner:
    """Tries calendars for a season. A *calendar* gives each division's weeks in a half."""

    divisions: Sequence[Sequence[int]]
    meetings: int
    venue_of: Mapping[int, int]
    venues: Mapping[int, Venue]
    rng: Random

    @property
    def _steps(self) -> int:
        return _STEPS_PER_TEAM * sum(map(len, self.divisions))

    def best_draft(self) -> Draft:
        """Spread the shorter divisions over more weeks, but only as far as that clears clashes."""
        shortest = [rounds_per_half(len(teams)) for teams in self.divisions]
        calendar = shortest
        best = draft = self._draft(calendar)
        while draft.cost.excess and min(calendar) < max(calendar):
            calendar = self._lengthened(calendar, draft)
            draft = self._draft(calendar)
            best = min(best, draft, key=_excess)
        if best.cost.excess:
            search = Search([grid.copy() for grid in draft.grids], self.venues.values(), self.rng)
            best = min(best, search.rearrange(2 * self._steps, RUTHLESS), key=_excess)
        for division, needed in enumerate(shortest):
            calendar = [grid.slots for grid in best.grids]
            if calendar[division] > needed:
                calendar[division] = needed
                if calendar != shortest:
                    best = min(self._draft(calendar), best, key=_excess)
        return best

    def _lengthened(self, calendar: Sequence[int], draft: Draft) -> list[int]:
        """Bring the shortest divisions that clash into step with the next longer ones."""
        home_weeks = {
            team: grid.home_weeks(row)
            for grid in draft.grids
            for row, team in enumerate(grid.teams)
        }
        clashing = {
            team
            for venue in self.venues.values()
            if venue.excess(home_weeks)
            for team in venue.teams
        }
        short = [division for division, slots in enumerate(calendar) if slots < max(calendar)]
        chosen = [each for each in short if clashing.intersection(self.divisions[each])] or short
        least = min(calendar[division] for division in chosen)
        longer = min(slots for slots in calendar if slots > least)
        return [
            longer if division in chosen and slots == least else slots
            for division, slots in enumerate(calendar)
        ]

    def _draft(self, calendar: Sequence[int]) -> Draft:
        """Keep the round robin's own patterns of home and away, unless they leave clashes."""
        steps = min(self._steps, _MOST_STEPS_PER_CALENDAR)
        places = self._places(calendar)
        tidy = self._search(map(_empty_places_last, places)).swap_teams(steps // 3)
        if not tidy.cost.excess:
            return tidy
        rearranged = self._search(places).rearrange(steps, SPARING)
        return min(tidy, rearranged, key=lambda draft: draft.cost)

    def _places(self, calendar: Sequence[int]) -> list[list[int | None]]:
        places: dict[int, list[int | None]] = {}
        for slots in sorted(set(calendar)):
            in_step = {
                division: self.rng.sample(teams, len(teams))
                for division, teams in enumerate(self.divisions)
                if calendar[division] == slots
            }
            places |= place_teams(in_step, slots + 1, self.venue_of)
        return [places[division] for division in range(len(calendar))]

    def _search(self, places: Iterable[Sequence[int | None]]) -> Search:
        grids = [Grid.of(division, self.meetings) for division in places]
        return Search(grids, self.venues.values(), self.rng)


def _excess(draft: Draft) -> int:
    return draft.cost.excess


def _empty_places_last(places: Sequence[int | None]) -> list[int | None]:
    """Fill gaps from the end, since byes make the fewest breaks when the last places are empty."""
    size = len(places) - places.count(None)
    beyond = [team for team in places[size:] if team is not None]
    filled = [beyond.pop() if team is None else team for team in places[:size]]
    return [*filled, *[None] * (len(places) - size)]
