"""In a room with too few tables, which of a bracket's matches should have one first."""

from collections import defaultdict

from scoring.tournament.bracket import Bracket, Place


def held_up_by(bracket: Bracket) -> dict[str, tuple[int, int]]:
    """By slot: the longest run of matches that must follow it, and how many wait on it in all."""
    feeds = defaultdict(list)
    for slot in bracket.slots:
        for source in slot.sources:
            if isinstance(source, Place):
                feeds[source.slot].append(slot)
    longest: dict[str, int] = {}
    waiting: dict[str, set[str]] = {}
    for slot in sorted(bracket.slots, key=lambda each: -each.round):
        later = feeds[slot.key]
        longest[slot.key] = max(
            (longest[each.key] + (not each.is_bye) for each in later), default=0
        )
        waiting[slot.key] = {each.key for each in later if not each.is_bye}.union(
            *(waiting[each.key] for each in later)
        )
    return {key: (longest[key], len(waiting[key])) for key in longest}
