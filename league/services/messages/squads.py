"""Asks a squad who can play, and reminds those who can. These carry only the squad's link."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from league.models import League, Link, Match, Message, Player, Subscription, Team
from league.queries.answers import Answers, answers_for, coming_for, is_asked_about
from league.queries.listings import start_of_tonight
from league.queries.venues import night_of
from league.services import outbox
from league.services.locking import one_write
from league.services.messages.account_words import Said
from league.services.messages.changes import when_and_where
from league.services.people import links
from scoring.problems import Refused

DAYS_TO_ASK, DAYS_TO_REMIND = 3, 1  # Before the match.


def _phones() -> QuerySet[Subscription]:
    return Subscription.objects.filter(link__kind=Link.Kind.SQUAD, link__is_replaced=False)


def _days_until(answers: Answers) -> int:
    zone = answers.match.competition.league.zone
    return (answers.night - timezone.now().astimezone(zone).date()).days


def _readers(
    answers: Answers, by_phone: Sequence[Player], by_mail: Sequence[Player]
) -> Iterator[outbox.Reader]:
    for player in by_mail if settings.CAN_SEND_MAIL else ():
        if player.email and player.gets_mail:
            yield {"channel": Message.Channel.MAIL, "player_id": player.pk}
    for each in _phones().filter(link__team=answers.team, player__in=by_phone):
        yield {
            "channel": Message.Channel.PUSH,
            "player_id": each.player_id,
            "subscription_id": each.pk,
        }


def _write(answers: Answers, stage: str, readers: list[outbox.Reader], **columns: Any) -> None:
    match, night = answers.match, answers.night.toordinal()
    side = next(s for s in match.sides.all() if any(e.team == answers.team for e in s.entrants))
    columns |= {"league": match.competition.league, "match": match, "side": side.position}
    about = f"{match.pk}.{match.times_moved}.{side.position}.{stage}"
    if readers := outbox.not_yet_told(Message.Kind.SQUAD, about, readers):
        with one_write():
            outbox.write(Message.Kind.SQUAD, about, readers, version=night, **columns)


def write_reminders() -> None:
    """To players who have asked for them, whether or not their league sends its own."""
    now = timezone.now()
    by_mail = Team.objects.filter(registrations__player__gets_reminders=True)
    asking = Q(members__entrant__team__in=_phones().values("link__team"))
    soon = Match.objects.filter(
        asking | Q(members__entrant__team__in=by_mail),
        starts_at__range=(now, now + timedelta(days=DAYS_TO_ASK + 1)),
        competition__league__state=League.State.OPEN,
    )
    for match in filter(is_asked_about, soon.distinct().with_sides()):
        for answers in answers_for(match):
            if (days := _days_until(answers)) <= DAYS_TO_ASK:
                is_near = days <= DAYS_TO_REMIND
                players = answers.silent + (answers.yes if is_near else [])
                readers = _readers(answers, players, [e for e in players if e.gets_reminders])
                _write(answers, "near" if is_near else "ahead", list(readers))
    _call_off()


def _call_off() -> None:
    """Whoever was told of a match, and said yes, must hear if there is now none that night."""
    told = Message.objects.filter(
        kind=Message.Kind.SQUAD,
        state=Message.State.SENT,
        version__gte=timezone.now().toordinal() - 1,
    ).exclude(channel=Message.Channel.PUSH, subscription=None)
    matches = Match.objects.with_sides().in_bulk(set(told.values_list("match", flat=True)))
    for each in told:
        if _team_left_waiting(each, match := matches[each.match_id]):
            reader = {
                "channel": each.channel,
                "player_id": each.player_id,
                "subscription_id": each.subscription_id,
            }
            columns = {
                "league": each.league,
                "match": match,
                "side": each.side,
                "version": each.version,
            }
            with one_write():
                outbox.write(
                    Message.Kind.SQUAD_OFF, f"{match.pk}.{each.version}", [reader], **columns
                )


def _team_left_waiting(message: Message, match: Match) -> Team | None:
    night, league = date.fromordinal(message.version), match.competition.league
    is_off = match.is_off or match.is_set_aside or night_of(match) != night
    if not is_off or night < start_of_tonight(league).date():
        return None
    team = match.sides.all()[message.side or 0].entrants[0].team
    if team is None or any(each.night == night for each in coming_for(team)):
        return None
    said_yes = team.answers.filter(player=message.player_id, night=night, can_play=True)
    return team if said_yes.exists() else None


def nudge(match: Match, side: int, site: str) -> tuple[list[Player], list[Player]]:
    """Asks those who haven't answered, at most once a day. Gives who is reached, and who is not."""
    asked = answers_for(match, side) if is_asked_about(match) else []
    if not asked:
        raise Refused.because("That is not a dated match to come.", code="nothing_to_remind")
    answers = asked[0]
    readers = list(_readers(answers, answers.silent, answers.silent))
    _write(answers, f"nudge{_days_until(answers)}", readers, is_automatic=False, site=site)
    reached = {each["player_id"] for each in readers}
    return (
        [each for each in answers.silent if each.pk in reached],
        [each for each in answers.silent if each.pk not in reached],
    )


def question(match: Match) -> str:
    return f"{match} is {when_and_where(match)}. Can you play?"


def squad_words(message: Message, match: Match) -> Said:
    if message.kind == Message.Kind.SQUAD_OFF:
        return _off_words(message, match)
    asked = answers_for(match, message.side) if is_asked_about(match) else []
    answers = next((each for each in asked if message.player in each.said), None)
    if not (answers and message.player and answers.night.toordinal() == message.version):
        return None
    if message.is_automatic and match.starts_at and match.starts_at < timezone.now():
        return None
    path = links.for_squad(answers.team).get_absolute_url()
    said, days = answers.said[message.player], _days_until(answers)
    if said is None:
        day = match.competition.league.write_date(answers.night, "l j F")
        return f"Can you play on {day}?", question(match), path, "Say yes or no"
    if said and days <= DAYS_TO_REMIND and message.is_automatic:
        text = f"{match} is {when_and_where(match)}. You said that you can play."
        return f"{'Tomorrow' if days else 'Tonight'}: {match}", text, path, "Change your answer"
    return None


def _off_words(message: Message, match: Match) -> Said:
    if (team := _team_left_waiting(message, match)) is None:
        return None
    day = team.league.write_date(date.fromordinal(message.version), "l j F")
    path = links.for_squad(team).get_absolute_url()
    return f"No match on {day}", f"{match} will not be played on {day}.", path, "See what is coming"
