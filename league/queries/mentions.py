"""Finds players' names in text that was written about them."""

import re
from collections.abc import Callable, Collection

from league.models import League, Player


def blanker(league: League, players: Collection[Player], blank: str) -> Callable[[str], str]:
    """Gives a function that puts `blank` in place of their names, in full or shortened.

    A longer name that only contains one is somebody else's: blanking Ann leaves Ann Lee alone.
    So is a short name that somebody else goes by.
    """
    if not players:
        return lambda text: text
    rest = set(league.players.all()) - set(players)
    theirs = {name for player in players for name in _forms(player)}
    theirs -= {player.public_name for player in rest} - {player.name for player in players}
    mention = _any_of(theirs)
    others = {name for player in rest for name in _forms(player)}
    for named in (league.teams, league.venues, league.competitions):
        others |= set(named.values_list("name", flat=True))
    longer = {name for name in others if mention.search(name) and not mention.fullmatch(name)}
    either = _any_of(theirs | longer)
    return lambda text: either.sub(lambda at: blank if mention.fullmatch(at[0]) else at[0], text)


def _forms(player: Player) -> set[str]:
    return {player.name, Player(name=player.name, shown=Player.Shown.SHORT).public_name}


def _any_of(names: set[str]) -> re.Pattern[str]:
    """A name of one word must match in its capitals too, since Will and May are also words."""
    choices = [
        f"(?i:{re.escape(name)})" if " " in name else re.escape(name)
        for name in sorted(names, key=len, reverse=True)
    ]
    return re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)")
