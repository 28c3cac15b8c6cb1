"""Captains rearrange or concede a match between themselves, from their own links."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime

from django.utils import timezone

from league.models import League, Match, Message, Proposal
from league.queries.arrangements import arrangement_of
from league.queries.proposals import free_starts, live_proposal
from league.queries.venues import obstacles
from league.services import outbox
from league.services.actors import Actor, log
from league.services.locking import lock_league, locked_match, one_write
from league.services.play import rulings
from league.services.play.matches import usual_start_time
from scoring.problems import Problem, Refused

State, Kind = Proposal.State, Message.Kind
MOST_OFFERS = 3
MOST_PROPOSALS = 20  # For one match, since each sends messages.


def may_rearrange(actor: Actor, match: Match) -> bool:
    is_allowed = match.competition.league.captains_rearrange != League.Rearranging.NO
    return (
        is_allowed
        and match.is_unbegun
        and match.has_a_home_side
        and actor.side_in(match) is not None
    )


def starts_to_offer(match: Match) -> list[datetime]:
    competition = match.competition
    free = free_starts(match, usual_start_time(competition))
    last, zone = match.last_day or date.max, competition.league.zone
    return [each for each in free if each.astimezone(zone).date() <= last]


@contextmanager
def _locked(match: Match) -> Iterator[Match]:
    """The league first, since a match of another competition may want the same pub."""
    with one_write():
        lock_league(match.competition.league_id)
        with locked_match(match) as match:
            yield match


def _own_side(actor: Actor, match: Match) -> int:
    side = actor.side_in(match)
    if side is None or not may_rearrange(actor, match):
        message = "Only an organiser can change this match now."
        raise Refused.because(message, code="organisers_only")
    return side


def propose(actor: Actor, match: Match, starts: Sequence[datetime]) -> Proposal:
    """It takes the place of any that is still open, from either side."""
    with _locked(match) as match:
        side, free = _own_side(actor, match), starts_to_offer(match)
        if not 1 <= len(set(starts)) <= MOST_OFFERS:
            raise Refused.because(
                f"Choose from 1 to {MOST_OFFERS} dates.", field="starts", code="too_many"
            )
        if taken := next((each for each in starts if each not in free), None):
            message = f"{match.competition.league.write_date(taken)} is no longer free."
            raise Refused.because(message, field="starts", code="clash")
        if match.proposals.count() >= MOST_PROPOSALS:
            raise Refused.because("Ask the organiser to find a date for this one.", code="too_many")
        match.proposals.filter(state__in=[State.OPEN, State.ACCEPTED]).update(state=State.WITHDRAWN)
        offers = [each.isoformat() for each in sorted(set(starts))]
        made = match.proposals.create(side=side, times_moved=match.times_moved, offers=offers)
        outbox.notify(match, Kind.PROPOSED, made.pk, sides=[1 - side])
        return made


def _as_seen(match: Match, proposal: int, *states: Proposal.State) -> Proposal:
    found = live_proposal(match)
    if found is None or found.pk != proposal or found.state not in states:
        message = "Those dates have been answered, changed or taken back. Look at the match again."
        raise Refused.because(message, code="changed_meanwhile")
    return found


def accept(actor: Actor, match: Match, proposal: int, start: datetime) -> None:
    with _locked(match) as match:
        side, offered = _own_side(actor, match), _as_seen(match, proposal, State.OPEN)
        if side == offered.side or start not in offered.starts:
            message = "Choose one of the dates that the other side has offered."
            raise Refused.because(message, code="not_offered")
        offered.chosen = start
        if match.competition.league.captains_rearrange == League.Rearranging.APPROVED:
            _refuse_a_clash(match, start)
            _end(offered, State.ACCEPTED)
            outbox.notify(match, Kind.APPROVE, offered.pk, sides=(), organisers=True)
        else:
            _move(actor, match, offered)


def decline(actor: Actor, match: Match, proposal: int) -> None:
    """From the side that made it, this takes it back."""
    with _locked(match) as match:
        side, offered = (
            _own_side(actor, match),
            _as_seen(match, proposal, State.OPEN, State.ACCEPTED),
        )
        _end(offered, State.WITHDRAWN if side == offered.side else State.DECLINED)
        outbox.notify(match, Kind.DECLINED, offered.pk, sides=[1 - side])


def rule_on(actor: Actor, match: Match, proposal: int, *, approves: bool) -> None:
    with _locked(match) as match:
        agreed = _as_seen(match, proposal, State.ACCEPTED)
        if approves:
            _move(actor, match, agreed)
        else:
            _end(agreed, State.DECLINED)
            log(actor, match.competition.league, f"Did not approve a new date for {match}.")
            outbox.notify(match, Kind.DECLINED, agreed.pk)


def _move(actor: Actor, match: Match, proposal: Proposal) -> None:
    assert proposal.chosen is not None
    _refuse_a_clash(match, proposal.chosen)
    rulings.rearrange(actor, match, proposal.chosen, match.venue)
    _end(proposal, State.AGREED)
    if not actor.is_organiser:
        _tell_organisers(match, Kind.MOVED)


def _tell_organisers(match: Match, kind: Message.Kind) -> None:
    """Of what the captains have done between themselves. `match` is as it was before that."""
    heard = str(arrangement_of(match))
    outbox.notify(match, kind, match.events.count(), sides=(), organisers=True, heard=heard)


def _refuse_a_clash(match: Match, start: datetime) -> None:
    found = obstacles(match, start.astimezone(match.competition.league.zone).date(), match.venue)
    found += ["That date has passed."] if start < timezone.now() else []
    if found:
        raise Refused(*(Problem("", "clash", each) for each in found))


def _end(proposal: Proposal, state: Proposal.State) -> None:
    proposal.state = state
    proposal.save(update_fields=["state", "chosen"])


def concede(actor: Actor, match: Match) -> None:
    with locked_match(match) as match:
        side = _own_side(actor, match)
        rulings.walkover(actor, match, 1 - side, f"Conceded by {match.names[side]}.")
        _tell_organisers(match, Kind.CONCEDED)
