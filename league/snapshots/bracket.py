from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal

from league.models import Competition, Entrant, Match
from league.queries.brackets import match_numbers, matches_by_slot, progress_of
from league.queries.standings import entrants_of
from league.snapshots.standings import who_json
from scoring.tournament.bracket import Place
from scoring.tournament.progress import Progress, Seat, SlotState


def bracket_json(competition: Competition) -> dict[str, Any]:
    matches, entrants = matches_by_slot(competition), entrants_of(competition)
    progress = progress_of(competition, matches.values())
    secret = set(competition.rounds.filter(is_drawn=False).values_list("number", flat=True))
    states = sorted(progress.slots.values(), key=lambda state: state.slot.round)
    writer = _SlotWriter(progress, entrants, match_numbers(competition))
    return {
        "finished": progress.finished and bool(states),
        "slots": [
            writer.secret(state) if state.slot.round in secret else writer.slot(state, matches)
            for state in states
            if state.status != "unneeded"
        ],
        "places": [
            {**who_json(entrants[entrant]), "place": place}
            for entrant, place in progress.places.items()
        ],
    }


class _SlotWriter:
    def __init__(
        self, progress: Progress, entrants: dict[int, Entrant], numbers: dict[str, int]
    ) -> None:
        self._progress = progress
        self._entrants = entrants
        self._numbers = numbers

    def secret(self, state: SlotState) -> dict[str, Any]:
        blank = {"entrant": None, "name": "To be drawn", "figure": "", "through": False}
        return {
            **self._outline(state),
            "status": "waiting",
            "secret": True,
            "fed_by": [],
            "seats": [blank for _ in state.seats],
        }

    def slot(self, state: SlotState, matches: dict[str, Match]) -> dict[str, Any]:
        match = matches.get(state.slot.key)
        return {
            **self._outline(state),
            "status": "walkover" if match and match.is_walkover else state.status,
            "match": match and match.pk,
            "fed_by": [each.slot for each in state.slot.sources if isinstance(each, Place)],
            "seats": [self._seat(state, seat, match) for seat in state.seats],
        }

    def _outline(self, state: SlotState) -> dict[str, Any]:
        slot = state.slot
        return {
            "key": slot.key,
            "stage": slot.stage,
            "round": slot.round,
            "title": f"{slot.title}, if needed"
            if slot.if_needed and state.status == "waiting"
            else slot.title,
            "number": self._numbers.get(slot.key),
            "match": None,
        }

    def _seat(self, state: SlotState, seat: Seat, match: Match | None) -> dict[str, Any]:
        if seat.entrant is None:
            name = self._awaited(seat.awaiting) if seat.awaiting else "Bye"
            return {"entrant": None, "name": name, "figure": "", "through": False}
        figure, entrant = "", seat.entrant
        if match and not match.is_unbegun:
            sides = dict(zip(match.entrant_ids, match.sides.all(), strict=True))
            entrant = next((each for each in sides if self._holder(each) == entrant), entrant)
            figure = match.figure(sides[entrant]) if match.counts and entrant in sides else ""
        return {
            "entrant": entrant,
            "name": str(self._entrants[entrant]),
            "figure": figure,
            "through": seat.entrant in state.order[: state.slot.through],
        }

    def _holder(self, entrant: int) -> int:
        """Who has their place now."""
        successor = self._entrants[entrant].replaced_by_id
        return self._holder(successor) if successor else entrant

    def _awaited(self, place: Place) -> str:
        match = f"match {self._numbers[place.slot]}"
        if place.place == 1:
            return f"Winner of {match}"
        if len(self._progress.slots[place.slot].seats) == 2:
            return f"Loser of {match}"
        return f"{ordinal(place.place)} in {match}"
