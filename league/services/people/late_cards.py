"""Charges for a card that has missed its season's deadline."""

from datetime import timedelta

from django.utils import timezone

from league.models import Fee, League, Match, MatchEvent, Season, Status
from league.queries.arrangements import in_the_place_of
from league.queries.proposals import proposals_to_approve
from league.queries.rounds import were_awaited
from league.services.actors import BEERMAT, log
from league.services.locking import lock_league, locked_match, one_write
from league.services.people.entrants import adjust_points
from league.services.play.match_status import record_event

# So that a new rule charges nobody for the weeks before it.
NOTICED_WITHIN = timedelta(days=1)
AWAITED = Status.SCHEDULED, Status.PLAYING


def charge_for_late_cards() -> None:
    now = timezone.now()
    in_play = Season.objects.filter(ended_at=None, league__state=League.State.OPEN)
    for season in in_play.exclude(card_due_days=None, card_due_weekday=None):
        awaited = were_awaited(Match.objects.all()).filter(
            competition__season=season,
            competition__ended_at=None,
            status__in=AWAITED,
            starts_at__range=(now - timedelta(days=(season.card_due_days or 7) + 3), now),
        )
        awaited = awaited.exclude(pk__in=proposals_to_approve().values("match"))
        for match in awaited.with_sides():
            if _has_just_fallen_late(match):
                _charge(match)


def _has_just_fallen_late(match: Match) -> bool:
    due = match.card_due_at
    is_late = due is not None and timedelta() < timezone.now() - due < NOTICED_WITHIN
    reopened_at = match.competition.league.reopened_at
    if due and reopened_at and due < reopened_at + timedelta(days=1):
        return False  # No card can be sent while a league is suspended.
    charged = in_the_place_of(match).filter(events__kind=MatchEvent.Kind.LATE)
    return is_late and match.status in AWAITED and not charged.exists()


def _charge(match: Match) -> None:
    """Once for a match, so that what an organiser takes back stays taken back."""
    with one_write():
        lock_league(match.competition.league_id)
        with locked_match(match) as match:
            if not (_has_just_fallen_late(match) and match.starts_at):
                return
            record_event(BEERMAT, match, MatchEvent.Kind.LATE)
            competition, season = match.competition, match.competition.season
            reason = f"Late card for {competition.league.write_date(match.starts_at, 'j F')}"
            sides = list(match.sides.all())[: 2 if season.late_card_falls_on == "both" else 1]
            for entrant in (each for side in sides for each in side.entrants):
                if season.late_card_points and not competition.has_bracket:
                    adjust_points(BEERMAT, entrant, -season.late_card_points, reason)
                if season.late_card_fine and entrant.team:
                    fine = {"team": entrant.team, "amount": season.late_card_fine}
                    Fee.objects.create(season=season, name=reason, **fine)
                    log(BEERMAT, competition.league, f"Fined {entrant}: {reason}.")
