"""Messages that the clock calls for, and those that someone asks for."""

from datetime import timedelta
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.utils import timezone

from league.db.sqlite_write_queue import queued_to_write
from league.models import League, Match, Message, Organiser, Player, Status
from league.models.matches import MatchQuerySet
from league.queries.attention import CARD_IS_LATE_AFTER
from league.queries.rounds import was_due, were_awaited
from league.recent import the_last
from league.runtime import task_runner
from league.services import outbox
from league.services.actors import Actor, log
from league.services.locking import locked_match, one_write
from league.services.messages import bulletins, delivery, squads, words
from scoring.problems import Refused

Kind = Message.Kind
LATE_AGAIN_AFTER, TOO_LATE_AFTER = timedelta(days=3, hours=12), timedelta(days=7)
NO_SOONER_THAN = timedelta(minutes=10)  # Between two reminders that are asked for.


def write_all() -> None:
    in_open_leagues = Match.objects.filter(competition__league__state=League.State.OPEN)
    _remind_of_matches(were_awaited(in_open_leagues))
    bulletins.issue_due()
    squads.write_reminders()
    delivery.forget_old()


def _remind_of_matches(awaited: MatchQuerySet) -> None:
    """The day before each match, and twice when its card is late."""
    now = timezone.now()
    to_play = awaited.filter(
        competition__league__sends_messages=True,
        competition__ended_at=None,
        status__in=[Status.SCHEDULED, Status.PLAYING],
        starts_at__range=(now - TOO_LATE_AFTER, now + timedelta(days=2, hours=1)),
    )
    written = Message.objects.filter(match__in=to_play, kind__in=[Kind.COMING, Kind.LATE])
    told = {tuple(key.split()[:2]) for key in written.values_list("key", flat=True)}
    rows = to_play.order_by("pk").values_list(
        "pk", "times_moved", "starts_at", "competition__league__time_zone"
    )
    for pk, times_moved, starts_at, zone in rows:
        assert starts_at is not None
        night, today = (each.astimezone(ZoneInfo(zone)).date() for each in (starts_at, now))
        kind = Kind.COMING if night - today == timedelta(days=1) else Kind.LATE
        about = f"{pk}.{times_moved}{'+' * (now - starts_at > LATE_AGAIN_AFTER)}"
        is_due = kind is Kind.COMING or now - starts_at >= CARD_IS_LATE_AFTER
        if is_due and (kind, about) not in told:
            with task_runner.giving_way(times=10):
                _write_reminder(pk, kind, about)


def _write_reminder(match_id: int, kind: Message.Kind, about: str) -> None:
    for match in Match.objects.filter(pk=match_id).with_sides():
        if readers := outbox.captains_of(match):
            columns = {
                "league": match.competition.league,
                "match": match,
                "version": match.times_moved,
            }
            with one_write():
                outbox.write(kind, about, readers, **columns)


def kind_of_reminder(match: Match) -> Message.Kind:
    return Kind.LATE if was_due(match) or match.status == Status.PLAYING else Kind.COMING


def remind(actor: Actor, match: Match, site: str = "") -> list[str]:
    """Remind both captains now, of the match or its late card. Gives the sides it can't reach."""
    with locked_match(match) as match:
        kind, league = kind_of_reminder(match), match.competition.league
        if words.about(match, kind, match.times_moved, None) is None:
            message = (
                "Only a published match that is still to play, and not postponed, has a reminder."
            )
            raise Refused.because(message, code="nothing_to_remind")
        readers = outbox.captains_of(match)
        if not readers:
            message = (
                "Beermat has no way to reach either captain. Message them from your own phone."
            )
            raise Refused.because(message, code="unreachable")
        lately = match.messages.filter(
            is_automatic=False, created_at__range=the_last(NO_SOONER_THAN)
        )
        told = set(
            lately.filter(kind=kind, version=match.times_moved).values_list(
                "player", "subscription"
            )
        )
        if new := [r for r in readers if (r["player_id"], r.get("subscription_id")) not in told]:
            columns = {
                "match": match,
                "version": match.times_moved,
                "is_automatic": False,
                "site": site,
            }
            outbox.write(kind, uuid4().hex, new, league=league, **columns)
            log(actor, league, f"Reminded the captains of {match}.")
        reached = {each["side"] for each in readers}
        return [name for side, name in enumerate(match.names) if side not in reached]


def choose(person: Player | Organiser, **choices: bool) -> None:
    """A person's own say: what mail they get, and whether their number is shared."""
    with queued_to_write():
        type(person).objects.filter(pk=person.pk).update(**choices)
