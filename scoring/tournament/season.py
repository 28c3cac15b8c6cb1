"""All of a season's divisions drawn together, so that teams can share venues.

In order of importance: each half mirrors the one before; no venue has more matches than it has
room for; no division takes more weeks than it needs; and teams alternate between home and away.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from types import MappingProxyType

from scoring.problems import Refused
from scoring.tournament._field import require_distinct
from scoring.tournament._season_grid import Grid
from scoring.tournament._season_search import Draft, Search, Venue
from scoring.tournament._season_sharing import place_teams
from scoring.tournament.round_robin import require_meetings, rounds_per_half

_SWAPS_PER_TEAM = 200
_REARRANGEMENTS_PER_TEAM = 600


@dataclass(frozen=True, slots=True)
class Fixture:
    """`division` is an index into the divisions drawn, and weeks count from 0."""

    division: int
    week: int
    home: int
    away: int


@dataclass(frozen=True, slots=True)
class Clash:
    """All of a venue's fixtures in a week when it has `room` for fewer: 0 if it is closed."""

    venue: int
    week: int
    fixtures: tuple[Fixture, ...]
    room: int


@dataclass(frozen=True, slots=True)
class SeasonDraw:
    fixtures: tuple[Fixture, ...]
    clashes: tuple[Clash, ...]
    weeks: int


def weeks_needed(sizes: Iterable[int], meetings: int) -> int:
    """The length of a season with divisions of these sizes."""
    require_meetings(meetings)
    return meetings * max(map(rounds_per_half, sizes), default=0)


def draw_season(
    divisions: Sequence[Sequence[int]],
    *,
    meetings: int,
    venue_of: Mapping[int, int],
    capacity: Mapping[int, int] = MappingProxyType({}),
    closed: Mapping[int, Collection[int]] = MappingProxyType({}),
    seed: int = 0,
) -> SeasonDraw:
    """Draw every fixture, and report each clash that could not be avoided.

    A venue hosts one match a week unless `capacity` says otherwise, and none in the weeks that
    `closed` gives for it. If no venue closes or has over two teams for each match that it can
    host, there is never a clash; with divisions of one even size, nor is there a needless break.
    """
    _check(divisions, capacity)
    weeks = weeks_needed(map(len, divisions), meetings)
    tenants = defaultdict(list)
    for team in chain(*divisions):
        if team in venue_of:
            tenants[venue_of[team]].append(team)
    venues = {
        venue: Venue(
            teams=tuple(teams),
            capacity=capacity.get(venue, 1),
            closed=sum(1 << week for week in range(weeks) if week in closed.get(venue, ())),
        )
        for venue, teams in tenants.items()
    }
    planner = _Planner(divisions, meetings, venue_of, venues, Random(seed))
    grids = planner.best_draft().grids
    fixtures = sorted(
        (Fixture(index, *match) for index, grid in enumerate(grids) for match in grid.matches()),
        key=lambda fixture: (fixture.week, fixture.division),
    )
    return SeasonDraw(tuple(fixtures), _clashes(fixtures, venue_of, venues), weeks)


def _check(divisions: Sequence[Sequence[int]], capacity: Mapping[int, int]) -> None:
    if not divisions:
        raise Refused.because("A season needs at least one division.")
    for number, teams in enumerate(divisions, 1):
        if len(teams) < 2:
            raise Refused.because(f"Division {number} needs at least 2 teams, not {len(teams)}.")
    require_distinct(chain(*divisions))
    if min(capacity.values(), default=0) < 0:
        raise Refused.because("A venue can't have room for fewer than 0 matches.")


def _clashes(
    fixtures: Iterable[Fixture], venue_of: Mapping[int, int], venues: Mapping[int, Venue]
) -> tuple[Clash, ...]:
    bookings = defaultdict(list)
    for fixture in fixtures:
        if fixture.home in venue_of:
            bookings[fixture.week, venue_of[fixture.home]].append(fixture)
    return tuple(
        Clash(venue, week, tuple(booked), room)
        for (week, venue), booked in sorted(bookings.items())
        if len(booked) > (room := venues[venue].room(week))
    )


@dataclass(frozen=True, slots=True)
class _Planner:
    """Tries calendars for a season. A *calendar* gives each division's weeks in a half."""

    divisions: Sequence[Sequence[int]]
    meetings: int
    venue_of: Mapping[int, int]
    venues: Mapping[int, Venue]
    rng: Random

    def best_draft(self) -> Draft:
        """Spread the shorter divisions over more weeks, but only as far as that clears clashes."""
        shortest = [rounds_per_half(len(teams)) for teams in self.divisions]
        calendar = shortest
        best = draft = self._draft(calendar)
        while draft.cost.excess and min(calendar) < max(calendar):
            calendar = self._lengthened(calendar, draft)
            draft = self._draft(calendar)
            if draft.cost.excess < best.cost.excess:
                best = draft
        for division, needed in enumerate(shortest):
            calendar = [grid.slots for grid in best.grids]
            if calendar[division] > needed:
                calendar[division] = needed
                if calendar != shortest:
                    best = min(self._draft(calendar), best, key=lambda draft: draft.cost.excess)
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
        """Keep the round robin's own patterns of home and away if they will do."""
        teams = sum(map(len, self.divisions))
        places = self._places(calendar)
        tidy = self._search(map(_empty_places_last, places)).swap_teams(_SWAPS_PER_TEAM * teams)
        if not tidy.cost.excess:
            return tidy
        rearranged = self._search(places).rearrange(_REARRANGEMENTS_PER_TEAM * teams)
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


def _empty_places_last(places: Sequence[int | None]) -> list[int | None]:
    """Fill gaps from the end, since byes make the fewest breaks when the last places are empty."""
    size = len(places) - places.count(None)
    beyond = [team for team in places[size:] if team is not None]
    filled = [beyond.pop() if team is None else team for team in places[:size]]
    return [*filled, *[None] * (len(places) - size)]
