"""Changes to a bracket that is already drawn, which leave the rest of it alone."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from scoring.tournament.bracket import Bracket, Seed, Source


def with_others(bracket: Bracket, instead: Mapping[int, int]) -> Bracket:
    """Each entrant who is a key gives their place in the draw to its value."""

    def other(source: Source | None) -> Source | None:
        return (
            Seed(instead.get(source.entrant, source.entrant))
            if isinstance(source, Seed)
            else source
        )

    return Bracket(
        tuple(replace(slot, sources=tuple(map(other, slot.sources))) for slot in bracket.slots)
    )


def at_a_spare_seat(
    bracket: Bracket, entrant: int, seats: int, begun: Collection[str]
) -> Bracket | None:
    """Seat them at the smallest opening table that has room and has not begun, if there is one."""
    seated = {
        slot: [each for each in slot.sources if each]
        for slot in bracket.slots
        if slot.round == 1 and slot.key not in begun
    }
    smallest = min(seated, key=lambda slot: len(seated[slot]), default=None)
    if smallest is None or len(seated[smallest]) >= seats:
        return None
    joined = replace(smallest, sources=(*seated[smallest], Seed(entrant)))
    return Bracket(tuple(joined if slot is smallest else slot for slot in bracket.slots))
