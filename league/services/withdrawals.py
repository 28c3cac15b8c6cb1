"""Someone leaves: a team in mid-season, or a player in mid-round."""

from collections import Counter
from dataclasses import dataclass, field

from django.utils import timezone

from league.models import Competition, Entrant, Match, MatchEvent, Status
from league.queries.listings import start_of_tonight
from league.queries.rounds import current_matches
from league.services.actors import Actor, log
from league.services.brackets import drawn_order
from league.services.consequences import follow_up
from league.services.locking import changing
from league.services.seating import reseat, sides_of
from league.services.settling import record_event, settle
from scoring.problems import Refused
from scoring.tournament.formats import ROUND_ROBIN

Policy = Entrant.Withdrawal


@dataclass
class Effect:
    voided: list[Match] = field(default_factory=list)
    given_up: list[Match] = field(default_factory=list)


def policies_for(competition: Competition) -> list[Policy]:
    """Only a round robin can be fair to everyone by voiding results."""
    return list(Policy) if competition.plan is ROUND_ROBIN else [Policy.WALKOVERS]


def effect_of(entrant: Entrant, policy: str) -> Effect:
    """What a withdrawal would do, for the organiser to see first."""
    theirs = entrant.competition.matches.standing().filter(members__entrant=entrant)
    matches = [each for each in theirs.with_sides() if each.status != Status.VOID]
    if policy == Policy.VOID_ALL:
        return Effect(voided=matches)
    if policy == Policy.WALKOVERS:
        return Effect(given_up=[each for each in matches if _is_still_to_come(each, entrant)])
    # A pair's first meeting is in the first half, and so on.
    met: Counter[frozenset[int]] = Counter()
    half_of = {}
    for match in theirs.with_sides():
        met[frozenset(match.entrant_ids)] += 1
        half_of[match] = met[frozenset(match.entrant_ids)]
    unfinished = {half_of[each] for each in matches if _is_still_to_come(each, entrant)}
    return Effect(voided=[each for each in matches if half_of[each] in unfinished])


def _is_still_to_come(match: Match, entrant: Entrant) -> bool:
    """A future walkover against someone who withdrew earlier is not yet won."""
    in_future = match.starts_at is not None and match.starts_at > timezone.now()
    return match.is_unfinished or (match.is_walkover and in_future and not _rivals(match, entrant))


def _rivals(match: Match, entrant: Entrant) -> list[int]:
    return [
        side.position
        for side in match.sides.all()
        if entrant not in side.entrants and all(each.is_present for each in side.entrants)
    ]


def withdraw(actor: Actor, entrant: Entrant, policy: str) -> None:
    with changing(entrant.competition) as competition:
        entrant = competition.entrants.get(pk=entrant.pk)
        if entrant.withdrawal:
            raise Refused.because(f"{entrant} has already withdrawn.")
        if policy not in policies_for(competition):
            raise Refused.because("Here a leaver's results always stand.", field="policy")
        effect = effect_of(entrant, policy)
        entrant.withdrawal, entrant.is_present = policy, False
        entrant.save(update_fields=["withdrawal", "is_present"])
        for match in effect.voided:
            record_event(actor, match, MatchEvent.Kind.VOIDED, note="After a withdrawal.")
            settle(actor, match)
        for match in effect.given_up:
            _give_up(actor, match, entrant)
        log(
            actor,
            competition.league,
            f"{entrant} withdrew from {competition}. {Policy(policy).label}.",
        )
        follow_up(competition)


def release(actor: Actor, entrant: Entrant) -> None:
    """They have left the room. At a drive they may check in again; a cup they are out of."""
    with changing(entrant.competition) as competition:
        in_fixtures = not competition.goes_round_by_round and entrant.appearances.exists()
        if in_fixtures or entrant.pk in drawn_order(competition):
            withdraw(actor, entrant, Policy.WALKOVERS)
            return
        competition.entrants.filter(pk=entrant.pk).update(is_present=False)
        tonight = start_of_tonight(competition.league).date()
        for match in current_matches(competition):
            # Last week's table is only a late card, and not theirs to give up by staying at home.
            is_past = match.round.date is not None and match.round.date < tonight
            if match.is_unfinished and not is_past and entrant.pk in match.entrant_ids:
                _give_up(actor, match, entrant)
        follow_up(competition)


def _give_up(actor: Actor, match: Match, entrant: Entrant) -> None:
    """Two sides make a walkover. A larger table sits down without them, or if begun plays on."""
    if len(match.names) == 2:
        detail = {"turned_up": _rivals(match, entrant)}
        record_event(actor, match, MatchEvent.Kind.WALKOVER, detail=detail, note="A side left.")
        settle(actor, match)
    elif match.is_unbegun and not match.slot:
        reseat(
            actor,
            match,
            [side for side in sides_of(match) if entrant.pk not in side],
            "A side left.",
        )
