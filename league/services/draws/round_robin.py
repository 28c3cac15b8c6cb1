"""Draws round robins: a season's divisions together, or one competition's groups."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from copy import copy
from datetime import date, time, timedelta
from itertools import islice
from math import comb
from typing import NamedTuple

from league.db.bulk import create_with_ids
from league.models import Competition, Entrant, Match, MatchEvent, Round, Season, Venue
from league.models.ranges import MOST_MATCHES_IN_A_DRAW
from league.queries.venues import bookings, league_nights, room_at
from league.services import limits, scratch
from league.services.actors import Actor, log
from league.services.draws.base import Drawer, new_seed, refuse_if_played
from league.services.draws.by_hand import give_byes
from league.services.locking import one_write, revise_all
from league.services.play.consequences import follow_up
from league.services.play.endings import note_whether_over
from league.services.play.matches import NewFixture, create_fixtures, start_on
from league.services.play.room import call_tables
from league.services.progress import Progress, unwatched
from scoring.problems import Refused
from scoring.tournament.groups import split_groups
from scoring.tournament.season import Fixture, draw_season, weeks_needed


class _Booking(NamedTuple):
    """A venue on one night of the week. Divisions on other nights don't compete for it."""

    venue: Venue
    nights: tuple[date, ...]

    def closed_weeks(self, taken: Mapping[tuple[int, date], list[int]]) -> set[int]:
        """Those in which it is closed, or full with other competitions' matches."""
        return {
            week
            for week, night in enumerate(self.nights)
            if len(taken[self.venue.pk, night]) >= room_at(self.venue, night)
        }


class RoundRobin(Drawer):
    def draw(self, actor: Actor, competition: Competition) -> None:
        groups = split_groups(
            [each.pk for each in _entrants_to_draw(competition)], competition.groups
        )
        check_size(map(len, groups), competition.meetings)
        for index, group in enumerate(groups):
            competition.entrants.filter(pk__in=group).update(group=index)
        meetings, seed = competition.meetings, competition.seed
        drawn = draw_season(groups, meetings=meetings, venue_of={}, seed=seed)
        _store(competition, drawn.fixtures, [], {})
        log(actor, competition.league, f"Drew the groups of {competition}.")
        follow_up(competition)

    def admit(self, competition: Competition, latecomers: list[Entrant]) -> None:
        if not competition.rounds.exists():
            return
        for each in latecomers:
            if not each.appearances.exists() and not give_byes(competition, each):
                message = (
                    f"The fixtures of {competition} are drawn, and have no bye for {each} to take. "
                    "Let them take over another's fixtures, or scrap the draw."
                )
                raise Refused.because(message, code="already_drawn")


def check_size(sizes: Iterable[int], meetings: int) -> None:
    matches = sum(comb(size, 2) for size in sizes) * meetings
    if matches > MOST_MATCHES_IN_A_DRAW:
        message = (
            f"That would be {matches:,} matches, and a draw can have {MOST_MATCHES_IN_A_DRAW:,}. "
            "Use smaller divisions or groups, or a format such as Swiss."
        )
        raise Refused.because(message, code="too_many")


def divisions_to_draw(season: Season) -> list[Competition]:
    """Every division whose fixtures are not published, played in, or from someone's own list."""
    divisions = season.competitions.filter(division__isnull=False)
    divisions = divisions.exclude(matches__games__isnull=False)
    divisions = divisions.exclude(matches__events__kind=MatchEvent.Kind.SCORED)
    divisions = divisions.exclude(matches__added_at__isnull=False)
    return [each for each in divisions if not (each.is_published and each.rounds.exists())]


def draw_divisions(
    actor: Actor,
    season: Season,
    *,
    meetings: int,
    first_night: date | None = None,
    start_time: time | None = None,
    dates_off: Sequence[date] = (),
    seed: int | None = None,
    progress: Progress = unwatched,
) -> None:
    """Draw the drafts, in place of any earlier draw. With no first night, there are no dates."""
    entered = _entrants_by_division(season)
    check_size(map(len, entered.values()), meetings)
    nights: dict[Competition, list[date]] = {each: [] for each in entered}
    season.start_time = start_time or season.start_time
    if first_night:
        season.first_night = first_night
        season.dates_off = sorted(each.isoformat() for each in set(dates_off))
        weeks = weeks_needed(map(len, entered.values()), meetings)
        nights = {each: list(islice(league_nights(season, each), weeks)) for each in entered}
    homes = {
        each.pk: _Booking(each.team.venue, tuple(nights[division]))
        for division, entrants in entered.items()
        for each in entrants
        if first_night and each.team and each.team.venue
    }
    numbered = {booking: number for number, booking in enumerate(dict.fromkeys(homes.values()))}
    taken = (
        bookings(season.league, first_night - timedelta(weeks=1), list(entered))
        if first_night
        else {}
    )
    # An awkward season takes seconds to search, so no lock is held until it is done.
    progress("Looking for a draw with no clashes", None)
    drawn = draw_season(
        [[each.pk for each in entrants] for entrants in entered.values()],
        meetings=meetings,
        venue_of={entrant: numbered[booking] for entrant, booking in homes.items()},
        capacity={number: booking.venue.capacity for booking, number in numbered.items()},
        closed={number: booking.closed_weeks(taken) for booking, number in numbered.items()},
        seed=new_seed() if seed is None else seed,
    )
    progress("Storing the fixtures", 90)
    venue_of = {entrant: booking.venue.pk for entrant, booking in homes.items()}

    def store(index: int, division: Competition, into: Competition) -> None:
        own = [each for each in drawn.fixtures if each.division == index]
        _store(into, own, nights[division], venue_of)

    with ExitStack() as stack:
        stored_ahead = {}
        if len(drawn.fixtures) > scratch.MATCHES_IN_ONE_WRITE:
            limits.check_matches(
                season.league,
                len(drawn.fixtures) - Match.objects.filter(competition__in=entered).count(),
            )
            spare = stack.enter_context(scratch.season_like(season))
            for index, division in enumerate(entered):
                stored_ahead[division] = _stand_in(division, spare), _stand_in(division, spare)
                store(index, division, stored_ahead[division][0])
        stack.enter_context(one_write())
        revise_all(season.competitions.filter(division__isnull=False))
        if _entrants_by_division(season) != entered:
            raise Refused.because(
                "The divisions changed while they were being drawn. Draw again.",
                code="changed_meanwhile",
            )
        season.save(update_fields=["start_time", "first_night", "dates_off"])
        for index, division in enumerate(entered):
            division.meetings, division.is_published, division.season = meetings, False, season
            division.save(update_fields=["meetings", "is_published"])
            if stored_ahead:
                new, discarded = stored_ahead[division]
                _move_fixtures(division, discarded)
                _move_fixtures(new, division)
            else:
                division.rounds.all().delete()
                store(index, division, division)
            call_tables(division)
            note_whether_over(division)
        log(actor, season.league, f"Drew the fixtures of {', '.join(map(str, entered))}.")


def _stand_in(division: Competition, spare: Season) -> Competition:
    twin = copy(division)
    twin.pk, twin._state.adding, twin.is_published = None, True, False
    twin.league, twin.season, twin.series = spare.league, spare, None
    with one_write():
        twin.save()
    return twin


def _move_fixtures(old: Competition, new: Competition) -> None:
    for rows in old.rounds, old.matches:
        rows.update(competition=new)


def _entrants_by_division(season: Season) -> dict[Competition, list[Entrant]]:
    divisions = divisions_to_draw(season)
    if not divisions:
        raise Refused.because("There is no division left to draw.", code="nothing_to_draw")
    refuse_if_played(Match.objects.filter(competition__in=divisions), "draw again")
    return {each: _entrants_to_draw(each) for each in divisions}


def _entrants_to_draw(competition: Competition) -> list[Entrant]:
    here = competition.entrants.filter(withdrawal="", is_present=True)
    entrants = list(here.select_related("team__venue"))
    if len(entrants) < 2:
        raise Refused.because(
            f"{competition} needs at least two teams or players before it is drawn.", code="too_few"
        )
    return entrants


def _store(
    competition: Competition,
    fixtures: Sequence[Fixture],
    nights: Sequence[date],
    venue_of: dict[int, int],
) -> None:
    rounds = {
        week: Round(
            competition=competition,
            number=week + 1,
            name=f"{'Week' if nights else 'Round'} {week + 1}",
            date=nights[week] if nights else None,
        )
        for week in sorted({each.week for each in fixtures})
    }
    with one_write():
        create_with_ids(list(rounds.values()))
    tables: Counter[int] = Counter()
    starts = {week: start_on(competition, each.date) for week, each in rounds.items()}
    listed = []
    for each in sorted(fixtures, key=lambda each: (each.week, each.division)):
        tables[each.week] += 1
        when = rounds[each.week].pk, tables[each.week], starts[each.week]
        listed.append(NewFixture(*when, venue_of.get(each.home), each.home, each.away))
    create_fixtures(competition, listed)
