"""The one interface behind which every format sits."""

import secrets
from abc import ABC, abstractmethod

from django.db.models import QuerySet

from league.models import Competition, Entrant, Match
from league.services.actors import Actor
from scoring.problems import Refused


class Drawer(ABC):
    """Makes one format's matches. Each method is called with the competition locked."""

    needs_results = False  # Whether a round is drawn from the results of the last.

    @abstractmethod
    def draw(self, actor: Actor, competition: Competition) -> None:
        """Make the first draw."""

    def draw_next_round(self, actor: Actor, competition: Competition, number: int) -> None:
        raise Refused.invalid("not_for_format", f"{competition} is not drawn a round at a time.")

    def swap(self, actor: Actor, competition: Competition, swapped: dict[int, int]) -> None:
        message = "In a league everyone meets everyone, so seats can't be swapped."
        raise Refused.invalid("not_for_format", message)

    def admit(self, competition: Competition, latecomers: list[Entrant]) -> None:  # noqa: B027
        """Make room in the draw. By default they wait for the next round."""


def new_seed() -> int:
    return secrets.randbelow(2**31)


def refuse_if_played(matches: QuerySet[Match], action: str) -> None:
    played = matches.filter(games__isnull=False) | matches.filter(held_entries__isnull=False)
    if played.exists():
        raise Refused.invalid("play_has_begun", f"Games have been played, so you can't {action}.")
