from typing import Any

from league.models import Competition, Game, Round, Status
from league.services.actors import Actor, log
from league.services.locking import locked
from league.services.play.consequences import follow_up
from league.services.play.match_status import update_status
from league.services.play.matches import start_on
from league.services.saving import assign, tell
from league.services.seasons.competitions import read_rules
from scoring.problems import Refused


def configure_round(actor: Actor, of_round: Round, **changes: Any) -> None:
    """A round's own date, target and number of games."""
    with locked(of_round.competition) as competition:
        before = competition.rounds.get(pk=of_round.pk)
        if competition.has_bracket and changes.get("name", before.name) != before.name:
            raise Refused.invalid("not_for_format", "A bracket names its own rounds.", field="name")
        best_of = changes.get("best_of", before.best_of)
        if best_of and best_of % 2 == 0:
            raise Refused.invalid(
                "even_best_of", "A best-of needs an odd number of games.", field="best_of"
            )
        if best_of != before.best_of and Game.objects.filter(match__round=before).exists():
            message = "Play has begun in this round, so its number of games can't change."
            raise Refused.invalid("play_has_begun", message, field="best_of")
        if target := changes.get("target"):
            _check_target(competition, target)
        assign(of_round, changes)
        of_round.save(update_fields=changes)
        if best_of != before.best_of:  # Walkovers and conceded tables are booked by the card.
            for match in competition.matches.filter(round=before).with_sides():
                update_status(actor, match)
        if changes.get("date", before.date) != before.date:
            _move_round(competition, competition.rounds.get(pk=before.pk), before)
        if told := tell(before, changes):
            log(actor, competition.league, f"Changed {before} of {competition}: {told}.")
        follow_up(competition)


def _check_target(competition: Competition, target: int) -> None:
    """A target that the rules refuse would stop every game of the round from beginning."""
    if "target" not in competition.rules:
        raise Refused.invalid(
            "not_for_game", "This game is not played to a target.", field="target"
        )
    try:
        read_rules(competition, {**competition.rules, "target": target})
    except Refused as refusal:
        raise Refused.invalid("target_refused", str(refusal), field="target") from None


def _move_round(competition: Competition, now: Round, before: Round) -> None:
    """Matches that were given dates of their own keep them."""
    zone = competition.league.zone
    for match in now.matches.filter(status=Status.SCHEDULED).with_sides():
        was = match.starts_at.astimezone(zone) if match.starts_at else None
        if (was.date() if was else None) != before.date:
            continue
        home = match.sides.all()[0].entrants[0].team
        if home and before.date is None and not competition.goes_round_by_round:
            match.venue_id = home.venue_id
        match.starts_at = start_on(competition, now.date, was.time() if was else None)
        match.times_moved += 1
        match.save(update_fields=["starts_at", "venue", "times_moved"])
