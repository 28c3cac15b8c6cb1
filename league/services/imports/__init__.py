"""Brings in a file's roster, fixtures and results together: all of them, or none.

The divisions' matches, which may be thousands, are planned with no lock held, and large new
divisions are stored in advance. A preview tries only the roster and any cups, which are small, in a
transaction that it rolls back.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from django.db import transaction

from league.models import League, Season
from league.queries.directory import Directory
from league.queries.listings import start_of_tonight
from league.services import limits, naming, scratch
from league.services.actors import Actor, log
from league.services.imports import cups, drives, in_advance, seating, setups, storing
from league.services.imports.choices import Choices, Report
from league.services.imports.plans import Plan
from league.services.imports.work import Work, plan_work
from league.services.locking import lock_all, lock_league, locked, one_write, revise_league
from league.services.people import rosters
from league.services.play.consequences import follow_up
from league.services.seasons import competitions
from league.spreadsheets.fixtures import Fixture, Locale
from league.spreadsheets.layouts import Lists
from scoring.problems import Problem, Refused

__all__ = ["Choices", "Report", "import_lists", "locale_of"]


def locale_of(league: League, season: Season | None = None) -> Locale:
    today = start_of_tonight(league).date()
    return Locale(today, league.zone, league.is_month_first, season.first_night if season else None)


def import_lists(
    actor: Actor,
    season: Season,
    lists: Lists,
    choices: Choices,
    check: Callable[[Report], None] = lambda report: None,
) -> Report:
    """`check` sees what has been done before it is kept, and may refuse it."""
    basis, work = _basis(season), plan_work(season, lists, choices)
    if all(each.answer is not None or each.is_likely for each in work.report.questions):
        _refuse_stand_ins(work)  # Otherwise an answer may yet show that the name is not new.
    if choices.dry_run and not (work.has_roster or work.cups):
        return work.report
    with ExitStack() as stack:
        ahead = None
        if plans := in_advance.plans_for(work, choices):
            _refuse_unasked(work.report, choices)
            _date_season(as_dated := Season.objects.get(pk=season.pk), work)
            spare = stack.enter_context(scratch.season_like(as_dated))
            ahead = in_advance.store(actor, season, spare, plans, choices)
        stack.enter_context(one_write())
        lock_league(season.league_id)
        lock_all(season.competitions.all())
        if not choices.dry_run and not _still_holds(basis, _basis(season), work):
            work, ahead = plan_work(season, lists, choices), None
        revise_league(season.league_id)
        if work.has_roster:
            _store_roster(actor, season, work, choices)
        if work.rows and not choices.dry_run:
            season.refresh_from_db()
            _date_season(season, work)
            season.save(update_fields=["first_night", "start_time"])
        if ahead:
            in_advance.take_over(season, ahead, choices)
        divisions = [each for each in work.divisions if each.competition.pk or not ahead]
        if divisions or work.cups or work.drives:
            _store_fixtures(actor, season, work, [] if choices.dry_run else divisions, choices)
        if work.report.changes and (work.rows or work.drives):
            counts = [f"{kind}: {len(each)}." for kind, each in work.report.changes.items()]
            log(actor, season.league, f"Imported fixtures into {season}. {' '.join(counts)}")
        if not choices.dry_run:
            check(work.report)
            limits.check_people(season.league)
            _refuse_stand_ins(work)
            _refuse_unasked(work.report, choices)
            _remember_answers(season.league, work.report)
        transaction.set_rollback(choices.dry_run)
    return work.report


class _Basis(NamedTuple):
    setup: object
    play: dict[int, int]  # By competition.


def _basis(season: Season) -> _Basis:
    listed = season.competitions.listed()
    setup = (
        League.objects.get(pk=season.league_id).version,
        [*listed.values_list("pk", "setup_version")],
    )
    return _Basis(setup, dict(listed.values_list("pk", "live_version")))


def _still_holds(then: _Basis, now: _Basis, work: Work) -> bool:
    """A hand in a competition that the list has no rows of changes nothing."""
    touched = [each.competition.pk for each in work.divisions] + [each.cup.pk for each in work.cups]
    return then.setup == now.setup and all(then.play.get(pk) == now.play.get(pk) for pk in touched)


def _remember_answers(league: League, report: Report) -> None:
    """A spelling that was said to mean a known name becomes an alias, so it is asked only once."""
    directory = Directory(league)
    for question in (each for each in report.questions if each.is_same):
        if row := directory.of(question.kind).resolve(question.like, asks=False).row:
            naming.remember(row, question.name)


def _store_roster(actor: Actor, season: Season, work: Work, choices: Choices) -> None:
    done = rosters.import_roster(
        actor,
        season,
        work.roster,
        into=choices.into,
        game=choices.game,
        game_name=choices.game_name,
        admit=not work.rows,
    )
    work.report.notes += done.notes
    work.report.makes_competitions |= done.makes_competitions
    for kind, names in done.changes.items():
        work.report.add(kind, names)


def _store_fixtures(
    actor: Actor, season: Season, work: Work, divisions: list[Plan], choices: Choices
) -> None:
    rows = [step.row for plan in divisions for step in plan.steps]
    names = storing.Names(season, rows + [row for cup in work.cups for row in cup.rows])
    names.save_homes()
    to_seat: dict[int, Fixture] = {}
    stored = storing.store(actor, season, divisions, names, to_seat)
    stored += [
        cups.store_cup(
            actor, season, cup, names, work.report, to_seat, overwrite=bool(choices.overwrite)
        )
        for cup in work.cups
    ]
    seating.seat(season, to_seat)
    for competition in stored:
        if (setup := work.own.competitions.get(competition.name)) and not competition.series_id:
            setups.finish(actor, competition, work.own, setup)
    for name in () if choices.dry_run else work.drives:
        stored.append(drives.store(actor, season, name, work.own, choices, work.report))
    naming.hide_in_names(season.league, names.teams.values())
    for each in stored:
        with locked(each) as competition:
            if choices.publish and not competition.is_published:
                competitions.set_published(actor, competition, True)
                competition.is_published = True
            follow_up(competition)


def _date_season(season: Season, work: Work) -> None:
    """Unsaved. With no first night it takes the list's, so that spare weeks can be offered."""
    rows = [each.row for plan in work.divisions for each in plan.added]
    nights = [row.night for row in rows if row.night]
    if nights and season.first_night is None:
        weekday = Counter(each.weekday() for each in nights).most_common(1)[0][0]
        season.first_night = min(each for each in nights if each.weekday() == weekday)
        times = Counter(row.starts for row in rows if row.starts)
        season.start_time = season.start_time or max(times, key=times.__getitem__, default=None)


def _refuse_stand_ins(work: Work) -> None:
    if problems := [each for plan in work.divisions for each in plan.stand_ins]:
        raise Refused(*problems)


def _refuse_unasked(report: Report, choices: Choices) -> None:
    if report.other_results and choices.overwrite is None:
        told = (f"This would change a result. {each}." for each in report.other_results)
        raise Refused(*(Problem("overwrite", "other_result", each) for each in told))
