"""Places in a round robin such that two teams who share a venue are never both at home.

The places come in *opposite pairs*, one at home just when the other is away. Take divisions as
the nodes of a graph, and two teams that share as an edge. Direct the edges so that each division
has as many going out as coming in, give or take one; then colour them so that no division has two
of a colour going out, or two coming in. A colour is an opposite pair, and the direction says which
team takes which place of it. Petersen's 2-factor theorem says that the colours never run out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from scoring.tournament.round_robin import round_robin

Sharers = tuple[int, int]


def place_teams(
    divisions: Mapping[int, Sequence[int]], places: int, venue_of: Mapping[int, int]
) -> dict[int, list[int | None]]:
    """For each division, the team (or None) in each of an even number of places."""
    division_of = {team: division for division, teams in divisions.items() for team in teams}
    sharers = _directed(_sharers(division_of, venue_of), division_of)
    opposites = _opposite_pairs(places)
    placed: dict[int, list[int | None]] = {division: [None] * places for division in divisions}
    for pair, colour in _coloured(sharers, division_of).items():
        for team, place in zip(pair, opposites[colour], strict=True):
            placed[division_of[team]][place] = team
    for division, teams in divisions.items():
        for team in teams:
            if team not in placed[division]:
                placed[division][placed[division].index(None)] = team
    return placed


def _opposite_pairs(places: int) -> list[tuple[int, int]]:
    hosts = [{home for home, _ in matches} for matches in round_robin(places)]
    alike: defaultdict[tuple[bool, ...], list[int]] = defaultdict(list)
    for place in range(places):
        alike[tuple((place in week) == (place in hosts[0]) for week in hosts)].append(place)
    return [(first, second) for first, second in alike.values()]


def _sharers(teams: Iterable[int], venue_of: Mapping[int, int]) -> list[Sharers]:
    """Each venue's teams two by two, as a venue of four needs room for two matches."""
    tenants = defaultdict(list)
    for team in teams:
        if team in venue_of:
            tenants[venue_of[team]].append(team)
    return [
        pair for group in tenants.values() for pair in zip(group[::2], group[1::2], strict=False)
    ]


def _directed(sharers: Sequence[Sharers], division_of: Mapping[int, int]) -> Iterator[Sharers]:
    """Walk every edge once: a walk leaves each division that it passes as often as it enters."""
    unwalked: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for first, second in sharers:
        unwalked[division_of[first]][first] = second
        unwalked[division_of[second]][second] = first
    while starts := [division for division, edges in unwalked.items() if edges]:
        # A walk from a division with an odd number of edges ends at another, and evens both.
        division = max(starts, key=lambda start: len(unwalked[start]) % 2)
        while unwalked[division]:
            tail, head = unwalked[division].popitem()
            division = division_of[head]
            del unwalked[division][head]
            yield tail, head


def _coloured(sharers: Iterable[Sharers], division_of: Mapping[int, int]) -> dict[Sharers, int]:
    """König's edge colouring, between the divisions' outgoing (0) and incoming (1) ends."""
    holder: dict[tuple[int, int, int], Sharers] = {}

    def key(pair: Sharers, end: int, colour: int) -> tuple[int, int, int]:
        return division_of[pair[end]], end, colour

    for pair in sharers:
        colour, spare = (
            next(colour for colour in count() if key(pair, end, colour) not in holder)
            for end in (0, 1)
        )
        # The pair takes a colour that is free at its tail. Whoever has it at the head changes to
        # the spare, which may displace another in turn; the chain never comes back to the tail.
        moving: Sharers | None = pair
        end = 1
        while moving is not None:
            displaced = holder.get(key(moving, end, colour))
            if displaced is not None:
                del holder[key(displaced, 1 - end, colour)]
            holder[key(moving, 0, colour)] = holder[key(moving, 1, colour)] = moving
            moving, end, colour, spare = displaced, 1 - end, spare, colour
    return {pair: colour for (_, _, colour), pair in holder.items()}
