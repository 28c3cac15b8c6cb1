"""An organiser ends a night, a competition or a season early, or takes that back."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from league.models import Competition, NightPrizes, Season
from league.queries.outstanding import is_finished
from league.queries.rounds import has_a_later_night
from league.services.actors import Actor, log
from league.services.locking import locked, one_write, revise_all, revise_league
from league.services.people import shelving
from league.services.play.consequences import follow_up
from league.services.play.endings import record_end
from league.services.seasons.seasons import note_whether_season_over
from scoring.problems import Refused
from scoring.tournament.formats import FORMATS, Drawn


def end_competition(actor: Actor, competition: Competition) -> None:
    """Its places stand as they are, and its unfinished matches are set aside. Safe to repeat."""
    with locked(competition) as competition:
        if competition.is_over:
            return
        if not competition.rounds.exists():
            message = f"{competition} has not been drawn, so it has nothing to end."
            raise Refused.because(message, code="not_drawn")
        shelving.shelve_unfinished(actor, competition, shelving.FOR_THE_END)
        record_end(competition, is_over=True, by_hand=True)
        log(actor, competition.league, f"Ended {competition}.")
        follow_up(competition)


def reopen_competition(actor: Actor, competition: Competition) -> None:
    with locked(competition) as competition:
        if not competition.is_over:
            return
        if competition.season.is_ended_by_hand:
            message = f"The season {competition.season} has ended. Reopen the season first."
            raise Refused.because(message, code="ended")
        if not competition.is_ended_by_hand:
            message = f"{competition} has nothing left to play. It reopens by itself if it has."
            raise Refused.because(message, code="not_ended_by_hand")
        record_end(competition, is_over=False)
        shelving.bring_back(actor, competition, shelving.FOR_THE_END)
        if not (has_a_later_night(competition) or is_finished(competition)):
            NightPrizes.objects.filter(night=competition).delete()
        log(actor, competition.league, f"Reopened {competition}.")
        follow_up(competition)


@transaction.atomic
def end_season(actor: Actor, season: Season) -> None:
    """Each of its drawn competitions ends too."""
    revise_league(season.league_id)
    season.refresh_from_db()
    if season.is_over:
        return
    drawn = season.competitions.listed().filter(ended_at=None).exclude(rounds=None)
    for competition in (ending := revise_all(drawn)):
        end_competition(actor, competition)
    season.ended_at, season.is_ended_by_hand = timezone.now(), True
    season.save(update_fields=["ended_at", "is_ended_by_hand"])
    # The shared time tells these from any that the organiser had ended one by one.
    Competition.objects.filter(pk__in=[each.pk for each in ending]).update(ended_at=season.ended_at)
    log(actor, season.league, f"Ended the season {season}.")


@transaction.atomic
def reopen_season(actor: Actor, season: Season) -> None:
    revise_league(season.league_id)
    season.refresh_from_db()
    if not season.is_over:
        return
    if not season.can_be_reopened:
        message = f"{season} was played to its end, or brought in as a past season."
        raise Refused.because(message, code="not_ended_by_hand")
    ended_at, season.ended_at, season.is_ended_by_hand = season.ended_at, None, False
    season.save(update_fields=["ended_at", "is_ended_by_hand"])
    for competition in revise_all(season.competitions.listed()):
        if competition.is_ended_by_hand and competition.ended_at == ended_at:
            reopen_competition(actor, competition)
        else:
            follow_up(competition)
    log(actor, season.league, f"Reopened the season {season}.")
    note_whether_season_over(season)


def end_what_is_over() -> None:
    """Records the ends that no result marks: last night's drive, and a season's."""
    drives = Competition.objects.filter(ended_at=None, rounds__is_closed=False).filter(
        Q(series__isnull=False) | Q(planned_rounds=None, season__ended_at=None),
        format__in=[key for key, each in FORMATS.items() if each.drawn is Drawn.ROUND_BY_ROUND],
    )
    for drive in filter(is_finished, drives.select_related("league", "season").order_by("pk")):
        with locked(drive) as locked_drive:
            follow_up(locked_drive)
    still_on = Competition.objects.published().filter(season=OuterRef("pk"), ended_at=None)
    newest = Season.objects.filter(league=OuterRef("league")).values("pk")[:1]
    is_finished_now = ~Q(pk=Subquery(newest)) & ~Exists(still_on.exclude(rounds=None))
    wrong = Q(is_finished_now, ended_at=None) | Q(
        Exists(still_on), ~is_finished_now, ended_at__isnull=False
    )
    for season in Season.objects.filter(wrong, is_ended_by_hand=False):
        with one_write():
            note_whether_season_over(season)
