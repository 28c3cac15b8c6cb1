"""Double elimination: a first defeat leads to the losers' side, and a second is the end."""

from collections.abc import Sequence

from scoring.tournament.bracket import Bracket, Slot, Source
from scoring.tournament.knockout import Sources, finishers, in_pairs, opening_pairs, round_of_slots


def double_elimination(entrants: Sequence[int | None], *, second_final: bool = True) -> Bracket:
    """A bracket for entrants in seed order, with any byes going to the top seeds.

    With `second_final`, the unbeaten finalist has to be beaten twice.
    """
    winners_side = _winners_side(opening_pairs(entrants))
    losers_side, challenger = _losers_side(winners_side)
    slots = [slot for each_round in winners_side + losers_side for slot in each_round]
    slots.sort(key=lambda slot: slot.round)
    [unbeaten] = finishers(winners_side[-1], 1)
    [final] = round_of_slots("final", slots[-1].round + 1, "Final", [(unbeaten, challenger)])
    slots.append(final)
    if second_final:
        both = (*finishers([final], 1), *finishers([final], 2))
        number = final.round + 1
        slots.append(Slot(f"final-{number}-1", "final", number, "Second final", both, 1, True))
    return Bracket(tuple(slots))


def _winners_side(pairs: list[Sources]) -> list[list[Slot]]:
    last = len(pairs).bit_length()
    rounds: list[list[Slot]] = []
    for number in range(1, last + 1):
        if rounds:
            pairs = in_pairs(finishers(rounds[-1], 1))
        title = "Winners' final" if number == last else f"Winners' round {number}"
        # The losers' side has two rounds to each of these, so they take every other turn.
        rounds.append(round_of_slots("main", max(1, 2 * number - 2), title, pairs))
    return rounds


def _losers_side(winners_side: Sequence[Sequence[Slot]]) -> tuple[list[list[Slot]], Source | None]:
    """Its rounds, and whoever comes through them."""
    last = 2 * (len(winners_side) - 1)
    rounds: list[list[Slot]] = []

    def play(pairs: list[Sources]) -> list[Source | None]:
        number = len(rounds) + 1
        title = "Losers' final" if number == last else f"Losers' round {number}"
        rounds.append(round_of_slots("losers", number + 1, title, pairs))
        return finishers(rounds[-1], 1)

    survivors = finishers(winners_side[0], 2)
    for drop, winners_round in enumerate(winners_side[1:], 1):
        survivors = play(in_pairs(survivors))
        beaten = _cross_over(finishers(winners_round, 2), drop)
        survivors = play(list(zip(beaten, survivors, strict=True)))
    return rounds, survivors[0]


def _cross_over(beaten: Sequence[Source | None], drop: int) -> list[Source | None]:
    """Reorder a winners' round's losers to keep them away from those they have beaten.

    A line's leading bits name its half, its quarter, and so on. Each round's losers have those
    bits flipped by a mask, so two who have met stay apart for as long as the leading bits of their
    masks differ. Counting the rounds in mirrored binary (000, 100, 010, 110, ...) gives masks that
    differ as early as any can: no rematch is possible until more rounds have dropped their losers
    than the losers' round has matches.
    """
    width = len(beaten).bit_length() - 1
    mask = sum((drop >> bit & 1) << (width - 1 - bit) for bit in range(width))
    return [beaten[line ^ mask] for line in range(len(beaten))]
