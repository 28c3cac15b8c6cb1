"""Issues each week's bulletin once its results are in, and tells its readers."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

from league.models import Entrant, League, Match, Message, Season, Status
from league.queries import weeks
from league.queries.rounds import were_awaited
from league.runtime import task_runner
from league.services import outbox
from league.services.locking import one_write, revise_league

Kind = Message.Kind
NOON = time(12)
SOONEST_BULLETIN = timedelta(hours=10)  # After a match begins, even if the clocks change.
DAYS_FOR_LATE_CARDS = 3  # How long a bulletin waits for them.


def issue_due() -> None:
    now = timezone.now()
    in_open_leagues = Match.objects.filter(competition__league__state=League.State.OPEN)
    played = in_open_leagues.published().filter(
        starts_at__range=(now - timedelta(weeks=1), now - SOONEST_BULLETIN)
    )
    for season in Season.objects.filter(pk__in=played.values("competition__season")).select_related(
        "league"
    ):
        with task_runner.giving_way(times=10):
            _issue_due_in(season)


def _issue_due_in(season: Season) -> None:
    """At noon after a week's last match; or if a result is missing, a little later."""
    league, now = season.league, timezone.now()
    this_monday = weeks.monday_of(now.astimezone(league.zone).date())
    for monday in this_monday - timedelta(weeks=1), this_monday:
        own = Match.objects.filter(
            weeks.during(league, weeks.Week.of(monday)), competition__season=season
        )
        own = were_awaited(own).exclude(status__in=[Status.VOID, Status.POSTPONED])
        if season.bulletins.filter(monday=monday).exclude(issued_at=None).exists():
            continue
        last = own.order_by("starts_at").last()
        if not (last and last.starts_at and own.exclude(outcome="").exists()):
            continue
        days = DAYS_FOR_LATE_CARDS if own.filter(outcome="").exists() else 1
        night = last.starts_at.astimezone(league.zone).date()
        due = datetime.combine(night + timedelta(days=days), NOON, league.zone)
        if due <= now < due + timedelta(days=DAYS_FOR_LATE_CARDS):
            _issue(season, monday)


def _issue(season: Season, monday: date) -> None:
    league = season.league
    with one_write():
        revise_league(league.pk)
        issued = {"issued_at": timezone.now()}
        bulletin, _ = season.bulletins.update_or_create(monday=monday, defaults=issued)
        if league.sends_messages:
            playing = Entrant.objects.filter(
                competition__season=season, competition__is_published=True, withdrawal=""
            ).select_related("team__captain", "team__second_captain", "player")
            holders = dict.fromkeys(each.who for each in playing)
            readers = [reader for each in holders for reader in outbox.readers_for(season, each)]
            readers += outbox.organisers_of(league)
            outbox.write(Kind.BULLETIN, str(bulletin.pk), readers, league=league, bulletin=bulletin)
