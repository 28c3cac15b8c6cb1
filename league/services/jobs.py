"""Slow work, as a row that a task picks up. Each kind is safe to do again after a crash."""

import logging
import time
from collections.abc import Callable
from dataclasses import asdict
from datetime import date, timedelta
from datetime import time as clock_time
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from league.db.sqlite_write_queue import queued_to_write
from league.models import Job, League, Organiser, Season, User
from league.recent import the_last
from league.runtime import task_runner
from league.services import emptying
from league.services.actors import Actor
from league.services.draws.round_robin import draw_divisions
from league.services.hosting import moving
from league.services.locking import one_write
from league.services.progress import Progress
from league.services.seasons import exports
from league.services.seasons.leagues import shut_for_deleting
from scoring.problems import Problem, Refused

logger = logging.getLogger(__name__)

State = Job.State
SILENT_TOO_LONG = timedelta(minutes=3)  # Its process has died.
UNCLAIMED_TOO_LONG = timedelta(seconds=5)  # Its message was lost, or no worker is running.
KEPT_FOR = timedelta(hours=1)
MOST_TRIES = 3
SECONDS_BETWEEN_REPORTS = 0.5
BROKEN = Problem("", "server_error", "That went wrong, and the fault is ours. Try it again.")


def _draw(job: Job, progress: Progress) -> None:
    given = job.arguments
    draw_divisions(
        Actor.organiser(Organiser.objects.get(league=job.league, user=job.user)),
        Season.objects.get(pk=given["season"]),
        meetings=given["meetings"],
        first_night=given["first_night"] and date.fromisoformat(given["first_night"]),
        start_time=clock_time.fromisoformat(given["start_time"]),
        dates_off=[date.fromisoformat(each) for each in given["dates_off"]],
        progress=progress,
    )


def _export(job: Job, progress: Progress) -> bytes:
    season = Season.objects.get(pk=job.arguments["season"])
    return exports.export(season, job.arguments["worksheet"], progress)


def _delete_league(job: Job, progress: Progress) -> None:
    if job.league:
        emptying.delete_rows(job.league, progress)


def _import_league(job: Job, progress: Progress) -> None:
    if job.tries > 1:  # It may have been stored just before its process died.
        message = "That was cut off. If the league is not listed here, bring it in again."
        raise Refused.because(message, code="cut_off")
    owner = User.objects.get(pk=job.arguments["owner"])
    moving.import_upload(Actor.host(job.user), bytes(job.file or b""), owner, progress)


def _restore_league(job: Job, progress: Progress) -> None:
    path, slug = Path(job.arguments["path"]), job.arguments["slug"]
    moving.restore_league(Actor.host(job.user), path, slug, progress)


WORK: dict[str, Callable[[Job, Progress], bytes | None]] = {
    "draw": _draw,
    "export": _export,
    "delete_league": _delete_league,
    "import_league": _import_league,
    "restore_league": _restore_league,
}


def start(actor: Actor, league: League, kind: str, arguments: Any, page: dict[str, str]) -> Job:
    """Asking again for what is still waiting gives the same job."""
    assert actor.user is not None
    with one_write():
        waiting = league.jobs.filter(user=actor.user, kind=kind, state=State.WAITING)
        job = next((each for each in waiting if each.arguments == arguments), None)
        job = job or league.jobs.create(user=actor.user, kind=kind, arguments=arguments, page=page)
        task_runner.ask("run_job", job.pk, is_slow=True)
    if connection.in_atomic_block:  # No task can see it until the caller's transaction ends.
        run(job.pk)
    return job


def start_drawing(actor: Actor, league: League, arguments: Any, page: dict[str, str]) -> Job:
    """One at a time for a season, or the later would replace a draft that nobody had seen."""
    under_way = league.jobs.filter(
        kind="draw", arguments__season=arguments["season"], state__in=[State.WAITING, State.RUNNING]
    ).first()
    if under_way is None:
        return start(actor, league, "draw", arguments, page)
    if (under_way.user, under_way.arguments) != (actor.user, arguments):
        message = "These fixtures are already being drawn. Wait for that draft, and look it over."
        raise Refused.because(message, code="changed_meanwhile")
    return under_way


def start_deleting(actor: Actor, league: League, typed_name: str, page: dict[str, str]) -> Job:
    """The league is shut and its job stored together, so that a crash can't leave half of it."""
    assert actor.user is not None
    with one_write():
        shut_for_deleting(league, typed_name)
        logger.warning("Account %s deleted the league %s.", actor.user.pk, league.slug)
        job = Job.objects.create(
            user=actor.user, league=league, kind="delete_league", arguments={}, page=page
        )
    return start(actor, league, job.kind, job.arguments, page)


def start_for_the_host(
    host: User, kind: str, arguments: Any, page: dict[str, str], file: bytes | None = None
) -> Job:
    """One of each kind at a time. It runs in this process, whose data folder has the backups."""
    with one_write():
        under_way = host.jobs.filter(kind=kind, state__in=[State.WAITING, State.RUNNING]).first()
        if under_way and (under_way.arguments, under_way.file and bytes(under_way.file)) != (
            arguments,
            file,
        ):
            message = "Another league is on its way in. Wait for that one first."
            raise Refused.because(message, code="changed_meanwhile")
        job = under_way or host.jobs.create(kind=kind, arguments=arguments, page=page, file=file)
    if connection.in_atomic_block:
        run(job.pk)
    else:
        task_runner.run_here("run_job", job.pk)
    return job


def wait_for(job: Job, longest: timedelta) -> Job:
    deadline = time.monotonic() + longest.total_seconds()
    while not (job := Job.objects.get(pk=job.pk)).has_ended and time.monotonic() < deadline:
        time.sleep(0.05)
    return job


def run(job_id: int) -> None:
    """Whoever claims it first does it, so a second message is harmless."""
    job = Job.objects.filter(pk=job_id)
    if not _update(_to_do(job), state=State.RUNNING, tries=F("tries") + 1):
        return
    reported_at, last_step = 0.0, ""

    def progress(step: str, percent: int | None) -> None:
        nonlocal reported_at, last_step
        if step != last_step or time.monotonic() > reported_at + SECONDS_BETWEEN_REPORTS:
            _update(job, step=step, percent=percent)
            reported_at, last_step = time.monotonic(), step

    claimed = job.get()
    try:
        if claimed.tries > MOST_TRIES:
            raise Refused(BROKEN)
        _update(job, state=State.DONE, file=WORK[claimed.kind](claimed, progress))
    except Refused as refusal:
        _update(job, state=State.FAILED, file=None, problems=list(map(asdict, refusal.problems)))
    except Exception:
        logger.exception("The %s failed", claimed)
        if claimed.kind != "delete_league":  # That one can't be left half done, so is tried again.
            _update(job, state=State.FAILED, file=None, problems=[asdict(BROKEN)])


def rescue(jobs: QuerySet[Job]) -> None:
    """Do in this process whichever of these no task has taken, or was left half done."""
    neglected = _to_do(jobs).exclude(touched_at__range=the_last(UNCLAIMED_TOO_LONG))
    for job_id in neglected.values_list("pk", flat=True):
        task_runner.run_here("run_job", job_id)


def sweep() -> None:
    rescue(Job.objects.all())
    old = Job.objects.filter(
        state__in=[State.DONE, State.FAILED], touched_at__lt=timezone.now() - KEPT_FOR
    )
    if old.exists():
        old.delete()


def _to_do(jobs: QuerySet[Job]) -> QuerySet[Job]:
    died = Q(state=State.RUNNING) & ~Q(touched_at__range=the_last(SILENT_TOO_LONG))
    return jobs.filter(Q(state=State.WAITING) | died)


def _update(jobs: QuerySet[Job], **columns: Any) -> int:
    with queued_to_write():
        return jobs.update(touched_at=timezone.now(), **columns)
