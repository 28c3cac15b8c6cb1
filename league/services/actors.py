"""Who is writing."""

from dataclasses import dataclass
from typing import Any

from league.models import League, Link, LogLine, Match, User


@dataclass(frozen=True)
class Actor:
    """An organiser, the holder of a link, or (with neither) Beermat itself.

    Whoever makes one has already checked that it may reach the league or match in question.
    """

    user: User | None = None
    link: Link | None = None
    phone: str = ""

    @property
    def is_organiser(self) -> bool:
        return self.user is not None

    @property
    def signature(self) -> dict[str, Any]:
        return {"user": self.user, "link": self.link, "phone": self.phone}

    def side_in(self, match: Match) -> int | None:
        """The side whose own link this is."""
        if self.link is None or self.link.kind != Link.Kind.SEASON:
            return None
        holder = (self.link.team_id, self.link.player_id)
        for side in match.sides.all():
            if any((each.team_id, each.player_id) == holder for each in side.entrants):
                return side.position
        return None


BEERMAT = Actor()


def log(actor: Actor, league: League, text: str) -> None:
    LogLine.objects.create(league=league, text=text, **actor.signature)
