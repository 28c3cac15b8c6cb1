"""What is being played now."""

from django.db.models import F

from league.models import UNFINISHED, Competition, Match, Round, Status
from league.models.matches import MatchQuerySet


def current_round(competition: Competition) -> Round | None:
    rounds = competition.rounds.filter(is_drawn=True)
    if competition.goes_round_by_round:
        return rounds.last()
    if match := _next_due(competition.matches.filter(round__is_drawn=True)):
        return match.round
    return rounds.filter(matches__is_set_aside=False).last()


def _next_due(matches: MatchQuerySet) -> Match | None:
    """A match that was put off doesn't hold the rest of its competition in an old week."""
    to_play = matches.filter(status__in=UNFINISHED).exclude(status=Status.POSTPONED)
    return to_play.order_by(F("starts_at").asc(nulls_first=True), "round__number", "pk").first()


def current_matches(competition: Competition) -> list[Match]:
    matches = competition.matches.standing().for_listing()
    if competition.has_bracket:
        return list(matches.filter(status__in=[*UNFINISHED, Status.DISPUTED]).order_by("number"))
    return list(matches.filter(round=current_round(competition)))


def match_at_table(competition: Competition, table: int) -> Match | None:
    """What a table's printed code opens."""
    matches = competition.matches.standing().filter(number=table, round__is_closed=False)
    return _next_due(matches) or matches.order_by("pk").last()


def table_has_moved_on(match: Match) -> bool:
    if match.round.is_closed or match.competition.goes_round_by_round:
        return match.round.is_closed
    later = match.competition.matches.filter(number=match.number, pk__gt=match.pk)
    return not match.is_unfinished and later.filter(games__isnull=False).exists()
