"""Final places in a bracket: the further an entrant got, the higher they finish.

Those who go out in one round, in the same place at their tables, share a place. Someone who did
not turn up is ranked as if they had come last in that match and in any that it leads its loser
to, and below those who did play there. If nobody turns up to the final, nobody is first.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from scoring.tournament.bracket import Place, Slot
from scoring.tournament.slot_state import Played, SlotState


class _Depth(NamedTuple):
    """How far somebody got; the greater is the better."""

    round: int
    for_the_title: bool
    turned_up: bool
    minus_place: int


def settled_places(
    states: Mapping[str, SlotState], played: Mapping[str, Played], exits: Mapping[int, Place]
) -> dict[int, int]:
    """The places that no further play can change, given where each finished run ended."""
    if not exits:
        return {}
    leads_to = {
        (source.slot, source.place): state.slot
        for state in states.values()
        for source in state.slot.sources
        if isinstance(source, Place)
    }
    still_open = [state for state in states.values() if state.is_open]
    alive = {entrant for state in still_open for entrant in state.entrants}
    out_at = defaultdict(list)
    for entrant, place in exits.items():
        if entrant not in alive:
            state = states[place.slot]
            match = played.get(place.slot) if state.status == "decided" else None
            out_at[_depth(state.slot, place.place, match, leads_to)].append(entrant)

    # Any open match might have absentees, so its entrants could yet finish as low as this.
    worst_open = min((_absent_from(state.slot, leads_to) for state in still_open), default=None)
    title_decided = all(state.slot.stage == "third" for state in still_open)
    field = {entrant for state in states.values() for entrant in state.entrants} | exits.keys()
    still_in = len(field) - sum(map(len, out_at.values()))
    places: dict[int, int] = {}
    ahead = 0
    for depth in sorted(out_at, reverse=True):
        entrants = sorted(out_at[depth])
        if worst_open is not None and depth < worst_open:
            places |= dict.fromkeys(entrants, 1 + ahead + still_in)
        elif worst_open is None or (title_decided and depth.for_the_title):
            places |= dict.fromkeys(entrants, max(1 + ahead, 1 if depth.turned_up else 2))
        ahead += len(entrants)
    return places


def _depth(
    slot: Slot, place: int, match: Played | None, leads_to: Mapping[tuple[str, int], Slot]
) -> _Depth:
    if place < 0:
        return _absent_from(slot, leads_to)
    if match is not None and match.places:
        level = match.places[place - 1]
        # Level with a qualifier, and put out by lot, is still behind every qualifier.
        place = max(level, slot.through + 1) if (slot.key, 1) in leads_to else level
    return _Depth(slot.round, slot.stage != "third", True, -place)


def _absent_from(slot: Slot, leads_to: Mapping[tuple[str, int], Slot]) -> _Depth:
    while (losers_next := leads_to.get((slot.key, len(slot.sources)))) is not None:
        slot = losers_next
    return _Depth(slot.round, slot.stage != "third", False, 0)
