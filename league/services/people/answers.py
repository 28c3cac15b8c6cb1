"""A player says whether they can play."""

from datetime import date, timedelta

from django.utils import timezone

from league.db.sqlite_write_queue import queued_to_write
from league.models import Answer, Player, Team
from league.queries.answers import coming_for
from league.services.locking import lock_league, one_write
from scoring.problems import Refused

KEPT_FOR = timedelta(days=90)


def give_answer(team: Team, player: Player, night: date, *, can_play: bool) -> None:
    with one_write():
        lock_league(team.league_id)  # Or a merge or an erasure could miss it.
        asked = next((each for each in coming_for(team) if each.night == night), None)
        if asked is None:
            day = team.league.write_date(night, "l j F")
            message = f"{team} has no match to come on {day}. It may have been moved."
            raise Refused.because(message, code="no_such_night")
        if player not in asked.said:
            message = f"{player} is not in the squad of {team}."
            raise Refused.because(message, field="player", code="not_in_the_squad")
        Answer.objects.update_or_create(
            team=team, player=player, night=night, defaults={"can_play": can_play}
        )


def forget_old() -> None:
    with queued_to_write():
        Answer.objects.filter(night__lt=timezone.now().date() - KEPT_FOR).delete()
