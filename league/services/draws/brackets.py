"""Draws a bracket, and redraws it around what has been played."""

from abc import abstractmethod
from itertools import groupby
from random import Random
from typing import Any

from league.models import Competition, Entrant, Round
from league.queries.brackets import matches_by_slot, typed_rounds, unseated
from league.services.actors import BEERMAT, Actor, log
from league.services.draws.base import Drawer, Seating, refuse_if_played
from league.services.play.consequences import follow_up
from league.services.play.matches import set_aside
from scoring.problems import Refused
from scoring.tournament.bracket import Bracket

ROUND_SETTINGS = ("date", "target", "best_of")


class BracketDrawer(Drawer):
    @abstractmethod
    def bracket(self, competition: Competition, order: list[int]) -> Bracket:
        """The format's pure draw, for entrants in seed order."""

    def draw(self, actor: Actor, competition: Competition) -> None:
        entrants = list(competition.entrants.filter(is_present=True, withdrawal=""))
        if not competition.seeded:
            Random(competition.seed).shuffle(entrants)
        self._rebuild(competition, [each.pk for each in entrants])
        log(actor, competition.league, f"Drew {competition}.")

    def draw_next_round(
        self, actor: Actor, competition: Competition, number: int, seating: Seating | None = None
    ) -> None:
        """Take the next round of a pub cup out of the hat."""
        if competition.rounds.filter(number=number, is_drawn=True).exists():
            return
        secret = competition.rounds.filter(is_drawn=False).first()
        if secret is None or secret.number != number:
            message = f"Round {number} is not the next in the hat."
            raise Refused.invalid("not_next_round", message, field="number")
        competition.rounds.filter(pk=secret.pk).update(is_drawn=True)
        log(actor, competition.league, f"Drew {secret} of {competition}.")
        follow_up(competition)

    def swap(self, actor: Actor, competition: Competition, swapped: dict[int, int]) -> None:
        order = drawn_order(competition)
        if not swapped.keys() <= set(order):
            raise Refused.invalid("not_in_draw", "Both must be in the draw.")
        self._rebuild(competition, [swapped.get(each, each) for each in order])

    def admit(self, competition: Competition, latecomers: list[Entrant]) -> None:
        """Latecomers take byes, as the lowest seeds."""
        order = drawn_order(competition)
        if order and (new := [each.pk for each in latecomers if each.pk not in order]):
            self._rebuild(competition, order + new)

    def replace(self, competition: Competition, old: int, new: int) -> None:
        if old in (order := drawn_order(competition)):
            self._rebuild(competition, [new if each == old else each for each in order])

    def _rebuild(self, competition: Competition, order: list[int]) -> None:
        store(competition, self.bracket(competition, order), order, typed_rounds(competition))


def drawn_order(competition: Competition) -> list[int]:
    """The entrants in the stored bracket, in the order that they were seeded there."""
    order: list[int] = (competition.bracket or {}).get("seeds", [])
    return order


def store(competition: Competition, bracket: Bracket, order: list[int], typed: list[Any]) -> None:
    """Store the bracket for this seed order, unless that would unseat a match already begun."""
    matches = matches_by_slot(competition)
    slots = {slot.key: slot for slot in bracket.slots}
    misplaced = [
        match
        for key, match in matches.items()
        if key not in slots
        or (slots[key].round, slots[key].through) != (match.round.number, match.through)
        or len(slots[key].sources) < len(match.entrant_ids)
    ]
    already = unseated(competition)
    competition.bracket = {**bracket.as_json(), "seeds": order}
    competition.bracket |= {"typed": typed} if typed else {}
    if not all(match.is_unbegun for match in misplaced) or unseated(competition) - already:
        raise Refused.invalid(
            "play_has_begun", "Play has gone too far: that would change a match already begun."
        )
    competition.save(update_fields=["bracket"])
    for match in misplaced:
        set_aside(BEERMAT, match, "The draw changed.")

    in_order = sorted(bracket.slots, key=lambda slot: slot.round)
    settings = _settings_from_the_final_back(competition, in_order[-1].round, len(typed))
    needless = competition.rounds.filter(number__gt=in_order[-1].round)
    refuse_if_played(competition.matches.filter(round__in=needless), "shorten the cup")
    needless.delete()
    for number, of_round in groupby(in_order, lambda slot: slot.round):
        name = " and ".join(dict.fromkeys(slot.title for slot in of_round))[:80]
        is_drawn = number <= max(1, len(typed)) or not competition.redraw
        own = settings.get(number, dict.fromkeys(ROUND_SETTINGS))
        own |= {"is_drawn": is_drawn} if number <= len(typed) else {}
        Round.objects.update_or_create(
            competition=competition,
            number=number,
            defaults={"name": name, **own},
            create_defaults={"name": name, "is_drawn": is_drawn, **own},
        )
    follow_up(competition)


def _settings_from_the_final_back(
    competition: Competition, rounds: int, typed: int
) -> dict[int, Any]:
    """A latecomer can add a round at the start, and the final must keep what was set for it."""
    before = list(competition.rounds.values(*ROUND_SETTINGS))
    later = before[typed:]
    return dict(enumerate(later, rounds - len(later) + 1)) | dict(enumerate(before[:typed], 1))
