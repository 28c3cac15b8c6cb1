"""Sends the outbox's messages, and tries again those that could not go.

Claiming a message moves its time on, so nobody else takes it. If its sender dies, that time comes
and it is tried again: a message is never lost, and goes twice only if the death fell between the
server's taking it and that being stored.
"""

import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any

from django.conf import settings
from django.utils import timezone

from league.db.sqlite_write_queue import queued_to_write
from league.models import League, Message, Subscription
from league.queries.attention import stuck_messages
from league.queries.hosting import mails_today
from league.runtime import task_runner
from league.runtime.data_folder import recorded_address
from league.services.actors import Actor, log
from league.services.locking import one_write
from league.services.messages import mail, push
from league.services.messages.failures import (
    BadSetUp,
    PhoneHasGone,
    ServerDown,
    TryLater,
    Undeliverable,
)
from league.services.messages.turns import Turns, due_messages
from league.services.messages.words import Words, words_of

logger = logging.getLogger(__name__)
State = Message.State
CHANNELS: dict[str, Any] = {Message.Channel.MAIL: mail, Message.Channel.PUSH: push}
CLAIMED_FOR = timedelta(minutes=3)  # It is renewed for as long as a server takes.
SLOW_SECONDS, SECONDS_WHEN_STOPPING = 1, 5
MOST_AT_ONCE = 10  # On one channel.
KEPT_FOR_THE_AWAITED = 2  # So many more, for messages that someone is waiting for.
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=20), timedelta(hours=1)
LONGEST_ASKED_FOR = timedelta(hours=12)  # By a push service.
MOST_TRIES = 80  # That takes about three days.
TRIES_TO_THE_LONGEST_WAIT = 10
MORNING, NIGHT = time(8), time(21)
KEPT_FOR = timedelta(days=90)


@dataclass
class Attempt:
    """One message on its way to a server. Only this part has a thread, and it uses no database."""

    message: Message
    words: Words
    began: float = field(default_factory=monotonic)
    failure: BaseException | None = None


def send_due() -> None:
    Sender().run()


class Sender:
    """Sends one at a time on each channel, but a slow one doesn't keep the next from starting."""

    def __init__(self) -> None:
        self._turns, self._finished = Turns(), SimpleQueue[Attempt]()
        self._under_way: dict[int, Attempt] = {}
        # By server, its last failure, so that its other messages wait without trying it.
        self._down: dict[str, tuple[float, ServerDown]] = {}
        self._mails_left: dict[int, int] = {}  # By league. It is counted afresh when it runs out.

    def run(self) -> None:
        renewed = monotonic()
        while True:
            if (pk := self._turns.take(self._has_room)) is not None:
                with task_runner.giving_way(times=1):
                    self._begin(pk)
            elif not self._under_way or self._is_stopping():
                return
            with suppress(Empty):
                self._end(self._finished.get(timeout=0 if pk else SLOW_SECONDS / 4))
            if monotonic() - renewed > CLAIMED_FOR.total_seconds() / 3:
                renewed, ours = monotonic(), Message.objects.filter(pk__in=list(self._under_way))
                _update(ours, due_at=timezone.now() + CLAIMED_FOR)

    def _is_stopping(self) -> bool:
        """A process that is stopping doesn't wait out a server that hangs."""
        ages = (monotonic() - each.began for each in self._under_way.values())
        return task_runner.is_finishing.is_set() and min(ages) > SECONDS_WHEN_STOPPING

    def _has_room(self, channel: str, is_awaited: bool) -> bool:
        begun = [e.began for e in self._under_way.values() if e.message.channel == channel]
        are_all_slow = all(monotonic() - each > SLOW_SECONDS for each in begun)
        return are_all_slow and len(begun) < MOST_AT_ONCE + KEPT_FOR_THE_AWAITED * is_awaited

    def _begin(self, pk: int) -> None:
        is_ours = _update(due_messages().filter(pk=pk), due_at=timezone.now() + CLAIMED_FOR)
        for message in Message.objects.filter(pk=pk) if is_ours else ():
            try:
                self._start(message)
            except Exception as failure:
                _store(message, **self._after(message, failure))

    def _start(self, message: Message) -> None:
        league, channel, now = message.league, CHANNELS[message.channel], timezone.now()
        if league and message.is_automatic and (morning := _morning_after(league, now)):
            return _store(message, due_at=morning)
        if failure := self._why_down(message):
            raise failure.with_traceback(None)
        with league.showing_dates() if league else nullcontext():
            words = words_of(message) if _is_wanted(message) else None
            if words is None:
                return _store(message, state=State.DROPPED, due_at=now, problem="")
            if league and message.channel == Message.Channel.MAIL:
                self._count_a_mail(league)
            send = channel.prepare(message, words, site_of(message))
        attempt = self._under_way[message.pk] = Attempt(message, words)
        Thread(target=self._send, args=(attempt, send), name="sending", daemon=True).start()
        return None

    def _send(self, attempt: Attempt, send: Callable[[], None]) -> None:
        try:
            send()
        except BaseException as failure:
            attempt.failure = failure
        self._finished.put(attempt)

    def _end(self, attempt: Attempt) -> None:
        message, failure = attempt.message, attempt.failure
        del self._under_way[message.pk]
        if failure is None:
            heard = attempt.words.arrangement
            _store(message, state=State.SENT, due_at=timezone.now(), problem="", heard=heard)
        elif isinstance(failure, Exception):
            _store(message, **self._after(message, failure))
        else:
            raise failure

    def _why_down(self, message: Message) -> ServerDown | None:
        since, failure = self._down.get(CHANNELS[message.channel].server_of(message), (0, None))
        return failure if monotonic() - since < FIRST_WAIT.total_seconds() else None

    def _after(self, message: Message, failure: Exception) -> dict[str, Any]:
        """Gives the message's new columns."""
        if isinstance(failure, PhoneHasGone):
            with queued_to_write():
                Subscription.objects.filter(pk=message.subscription_id or 0).delete()
        if isinstance(failure, Undeliverable):
            return {"state": State.FAILED, "due_at": timezone.now(), "problem": str(failure)}
        if not isinstance(failure, TryLater):
            logger.error("The %s could not be sent", message, exc_info=failure)
            return _later(message, "Beermat went wrong. Its log has the cause.", timedelta(0))
        if not self._why_down(message):
            if isinstance(failure, BadSetUp):
                logger.error("Messages are waiting. %s", failure)
            if isinstance(failure, ServerDown):
                self._down[CHANNELS[message.channel].server_of(message)] = monotonic(), failure
        if isinstance(failure, BadSetUp):
            message.tries = min(message.tries, TRIES_TO_THE_LONGEST_WAIT)
        return _later(message, str(failure), failure.not_before)

    def _count_a_mail(self, league: League) -> None:
        most = league.most_mails_a_day
        left = self._mails_left.get(league.pk) or most - mails_today(league)
        if left <= 0:
            why = f"This league may send {most:,} mails a day. Its host can allow more."
            raise TryLater(why, not_before=LONGEST_WAIT)
        self._mails_left[league.pk] = left - 1


def _store(message: Message, **columns: Any) -> None:
    _update(Message.objects.filter(pk=message.pk), **columns)


def _later(message: Message, problem: str, not_before: timedelta) -> dict[str, Any]:
    wait = min(FIRST_WAIT * 2 ** min(message.tries, TRIES_TO_THE_LONGEST_WAIT), LONGEST_WAIT)
    wait = min(max(not_before, wait), LONGEST_ASKED_FOR)
    if message.tries + 1 >= MOST_TRIES:
        return {"state": State.FAILED, "due_at": timezone.now(), "problem": problem}
    return {"tries": message.tries + 1, "due_at": timezone.now() + wait, "problem": problem}


def _is_wanted(message: Message) -> bool:
    """A captain who has stood down since must not be sent the team's private link."""
    if message.kind in Message.TO_SQUADS:  # Each player asks for these for themselves.
        return bool(CHANNELS[message.channel].is_wanted(message))
    if message.league and message.is_automatic and not message.league.sends_messages:
        return False
    if message.match and message.side is not None and message.channel == Message.Channel.MAIL:
        side = message.match.sides.get(position=message.side)
        if not any(message.player in each.who.contacts for each in side.entrants):
            return False
    return bool(CHANNELS[message.channel].is_wanted(message))


def _morning_after(league: League, now: datetime) -> datetime | None:
    """When a message that comes due at night may go. By day it is None."""
    local = now.astimezone(league.zone)
    if MORNING <= local.time() < NIGHT:
        return None
    day = local.date() + timedelta(days=local.time() >= NIGHT)
    return datetime.combine(day, MORNING, league.zone)


def site_of(message: Message | None = None) -> str:
    """The address that a link in a message begins with."""
    asked_at = message.site if message else ""
    return str(
        settings.SITE_URL
        or asked_at
        or recorded_address(settings.DATA_DIR)
        or "http://localhost:8000"
    )


def _update(messages: Any, **columns: Any) -> int:
    with queued_to_write():
        return int(messages.update(**columns))


def try_again(league: League) -> None:
    _update(stuck_messages(league), state=State.WAITING, tries=0, problem="", due_at=timezone.now())
    task_runner.ask("send_messages")


def decide_held(actor: Actor, league: League, *, sends: bool) -> None:
    """Of the messages that a restore held. One that is no longer true is dropped in any case."""
    held = league.messages.filter(state=State.HELD)
    with one_write():
        if count := held.update(
            state=State.WAITING if sends else State.DROPPED, due_at=timezone.now()
        ):
            done = "Released" if sends else "Discarded"
            log(actor, league, f"{done} the messages that a restore had held: {count}.")
    task_runner.ask("send_messages")


def forget_old() -> None:
    old = Message.objects.exclude(state=State.WAITING).filter(due_at__lt=timezone.now() - KEPT_FOR)
    old = old.exclude(match__starts_at__gt=timezone.now())  # It says what a captain last heard.
    if old.exists():
        Message.objects.filter(pk__in=old.values("pk")).delete()
