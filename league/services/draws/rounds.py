"""One room and one evening: draw a round from whoever is here, move people, keep time."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import groupby
from random import Random

from django.utils import timezone

from league.models import Competition, Entrant, Match, Round, Status
from league.queries.rounds import current_matches, current_round
from league.queries.standings import facts_of
from league.services.actors import Actor, log
from league.services.draws import brackets
from league.services.locking import locked, revise
from league.services.play.consequences import follow_up
from league.services.play.matches import Pairing, create_matches, reseat, sides_of
from scoring.problems import Refused
from scoring.tournament.formats import PARTNERS, PROGRESSIVE, SWISS, TABLES
from scoring.tournament.partners import next_partners
from scoring.tournament.progressive import next_progressive
from scoring.tournament.swiss import swiss_round
from scoring.tournament.tables import next_tables

Table = Sequence[Sequence[int]]  # Its sides, each a list of entrants.
Past = list[list[Match]]  # Earlier rounds.


def draw_round(actor: Actor, competition: Competition, number: int) -> Round:
    """Draw round `number`. Asking for it twice, or from two phones, makes one round."""
    with locked(competition) as competition:
        if not competition.goes_round_by_round:
            raise Refused.invalid(
                "not_for_format", f"{competition} is not drawn a round at a time."
            )
        if drawn := competition.rounds.filter(number=number).first():
            return drawn
        if number != competition.rounds.count() + 1:
            raise Refused.invalid("not_next_round", f"Round {number} is not the next round.")
        matches = competition.matches.standing().with_sides()
        past = [list(each) for _, each in groupby(matches, lambda match: match.round_id)]
        if competition.plan in (SWISS, PROGRESSIVE) and past:
            _refuse_unfinished(past[-1])
        here = competition.entrants.filter(is_present=True, withdrawal="")
        present = list(here.values_list("pk", flat=True))
        if len(present) < 2:
            raise Refused.invalid("too_few", "Check in at least two before drawing a round.")
        tables = DRAWS[competition.format](competition, present, past)

        competition.rounds.update(is_closed=True)
        drawn = Round.objects.create(
            competition=competition,
            number=number,
            name=f"Round {number}",
            date=timezone.localdate(timezone=competition.league.zone),
            note=_rematch_note(tables, past) if competition.plan is SWISS else "",
        )
        create_matches(
            [
                Pairing(Match(competition=competition, round=drawn, number=table), sides)
                for table, sides in enumerate(tables, 1)
            ]
        )
        seated = {entrant for table in tables for side in table for entrant in side}
        drawn.sitting_out.set(set(present) - seated)
        competition.is_published = True  # The room needs to see where to sit.
        competition.save(update_fields=["is_published"])
        log(actor, competition.league, f"Drew {drawn} of {competition}.")
        follow_up(competition)
        return drawn


def _refuse_unfinished(last_round: list[Match]) -> None:
    if playing := [str(match.number) for match in last_round if match.is_unfinished]:
        message = f"The draw needs every result. Still to finish: table {', '.join(playing)}."
        raise Refused.invalid("results_missing", message)


def _not_void(past: Past) -> list[Match]:
    return [match for of_round in past for match in of_round if match.status != Status.VOID]


def _rematch_note(tables: Sequence[Table], past: Past) -> str:
    met = {frozenset(match.entrant_ids) for match in _not_void(past)}
    again = sum(frozenset(side[0] for side in table) in met for table in tables)
    return f"Rematches that could not be avoided: {again}." if again else ""


def _needs_full_tables(competition: Competition) -> bool:
    return len(competition.card_game.sides) == 1


def _sat_out(competition: Competition) -> Counter[int]:
    rows = Round.sitting_out.through.objects.filter(round__competition=competition)
    return Counter(rows.values_list("entrant_id", flat=True))


def _tables(competition: Competition, present: list[int], past: Past) -> list[Table]:
    tables = next_tables(
        present,
        competition.seats,
        [[match.entrant_ids for match in of_round] for of_round in past],
        exact=_needs_full_tables(competition),
        rounds_planned=competition.planned_rounds,
        seed=competition.seed,
    )
    return [[[entrant] for entrant in table] for table in tables]


def _partners(competition: Competition, present: list[int], past: Past) -> list[Table]:
    history = [
        [((a, b), (c, d)) for a, b, c, d in (match.entrant_ids for match in of_round)]
        for of_round in past
    ]
    return list(next_partners(present, history, seed=competition.seed))


def _progressive(competition: Competition, present: list[int], past: Past) -> list[Table]:
    Random(competition.seed).shuffle(present)
    last_round = [
        [side.entrants[0].pk for side in sorted(match.sides.all(), key=lambda s: s.place or 99)]
        for match in (past[-1] if past else [])
    ]
    tables = next_progressive(
        present,
        last_round,
        _sat_out(competition),
        competition.seats,
        exact=_needs_full_tables(competition),
    )
    return [[[entrant] for entrant in table] for table in tables]


def _swiss(competition: Competition, present: list[int], past: Past) -> list[Table]:
    facts = facts_of(competition)
    rows = [row for table in facts.tables() for row in table if row.entrant in present]
    rows.sort(key=lambda row: (row.place, facts.entrants[row.entrant].lot))
    drawn = swiss_round(
        [row.entrant for row in rows],
        {row.entrant: row.points for row in rows},
        [(match.entrant_ids[0], match.entrant_ids[1]) for match in _not_void(past)],
        _sat_out(competition),
    )
    return [[[entrant] for entrant in pair] for pair in drawn.pairs]


DRAWS: dict[str, Callable[[Competition, list[int], Past], list[Table]]] = {
    TABLES.key: _tables,
    PARTNERS.key: _partners,
    PROGRESSIVE.key: _progressive,
    SWISS.key: _swiss,
}


def swap_seats(actor: Actor, one: Entrant, other: Entrant) -> None:
    """A seating made by hand beats the draw. Either of the two may be sitting out."""
    with locked(one.competition) as competition:
        if one == other or other.competition_id != competition.pk:
            raise Refused.invalid(
                "same_twice", "Choose two different entrants of this competition."
            )
        if gone := competition.entrants.filter(pk__in=[one.pk, other.pk], is_present=False).first():
            raise Refused.invalid("not_present", f"{gone} is not here, so can't take a seat.")
        if competition.has_bracket:
            brackets.swap(competition, one.pk, other.pk)
        elif competition.goes_round_by_round:
            _swap_in_round(actor, competition, {one.pk: other.pk, other.pk: one.pk})
        else:
            raise Refused.invalid(
                "not_for_format", "In a league everyone meets everyone, so seats can't be swapped."
            )
        log(actor, competition.league, f"Swapped {one} and {other} in {competition}.")


def _swap_in_round(actor: Actor, competition: Competition, swapped: dict[int, int]) -> None:
    this_round = current_round(competition)
    theirs = [each for each in current_matches(competition) if swapped.keys() & each.entrant_ids]
    if this_round is None or not theirs:
        raise Refused.invalid("not_seated", "Neither of them has a seat in this round.")
    for match in theirs:
        if not match.is_unbegun:
            raise Refused.invalid(
                "play_has_begun", f"Table {match.number} has begun, so its seats can't change."
            )
        sides = [[swapped.get(each, each) for each in side] for side in sides_of(match)]
        reseat(actor, match, sides, "Two seats were swapped.")
    seated = {entrant for match in theirs for entrant in match.entrant_ids}
    for sat_down in swapped.keys() - seated:
        this_round.sitting_out.remove(sat_down)
        this_round.sitting_out.add(swapped[sat_down])
    follow_up(competition)


def set_clock(actor: Actor, competition: Competition, minutes: int | None) -> None:
    """Start the clock at every table now playing, or with None, stop it."""
    with locked(competition) as competition:
        ends_at = None if minutes is None else timezone.now() + timedelta(minutes=minutes)
        playing = [each.pk for each in current_matches(competition) if each.is_unfinished]
        if minutes and not playing:
            raise Refused.invalid("nothing_playing", "No table is playing. Draw a round first.")
        competition.matches.filter(pk__in=playing).update(clock_ends_at=ends_at)
        done = "Stopped the clock" if minutes is None else f"Started a {minutes}-minute clock"
        log(actor, competition.league, f"{done} in {competition}.")
        revise(competition)
