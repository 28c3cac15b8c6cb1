"""Works out what a list would do to one division. It reads, and holds no lock."""

from collections import Counter
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from league.models import Competition, Entrant, Team
from league.models.ranges import MOST_ENTRANTS
from league.queries.standings import Facts, facts_of
from league.services.imports.choices import Table
from league.services.imports.stored import Stored, stored_matches
from league.spreadsheets.fixtures import Fixture, scores
from league.spreadsheets.fixtures.pairing import pair_off
from league.spreadsheets.fixtures.rounds import number_rounds, usual_nights
from league.spreadsheets.fixtures.rows import Remarks
from league.text import name_key
from scoring.problems import Refused
from scoring.tournament.card import MatchCard
from scoring.tournament.match_score import MatchScore, NotPlayed, Outcome, result_of, walkover_games


@dataclass
class Step:
    """One row, turned to face as its match does."""

    row: Fixture
    round: int
    stored: Stored | None = None
    outcome: Outcome | None = None  # To be set.
    takes_date: bool = False


@dataclass
class Plan:
    competition: Competition  # Unsaved if it is new, and with the settings that it is to have.
    settings: dict[str, Any]
    entering: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    other_results: list[str] = field(default_factory=list)
    other_dates: list[str] = field(default_factory=list)
    table: Table | None = None

    @property
    def added(self) -> list[Step]:
        return [each for each in self.steps if each.stored is None]

    @property
    def shift(self) -> int:
        """How far its rounds move along to make room for earlier weeks."""
        return max(0, 1 - min((each.round for each in self.added), default=1))

    @property
    def word_for_a_round(self) -> str:
        return "Week" if any(each.row.night for each in self.steps) else "Round"


def settings_from(
    competition: Competition, rows: Sequence[Fixture], remarks: Remarks
) -> dict[str, Any]:
    """The card that the scores show, for a competition that has not been given one of its own."""
    if competition.pk and competition.rounds.exists():
        is_drawn = (
            competition.matches.filter(added_at=None).exists() and not competition.has_bracket
        )
        is_begun = competition.matches.filter(reported_at__isnull=False).exists()
        if (
            is_drawn
            or is_begun
            or competition.card != MatchCard()
            or competition.matches.filter(games__isnull=False)
        ):
            return {}
    usual = replace(competition.card, through=int(competition.has_bracket))
    card = scores.card_from(rows, usual, competition.scheme, remarks)
    found = {name: getattr(card, name) for name in ("tables", "games", "best_of", "open_ended")}
    if booked := scores.usual_walkover(rows):
        found |= {"walkover_games_for": booked[0], "walkover_games_against": booked[1]}
    return {name: value for name, value in found.items() if value != getattr(competition, name)}


def plan_division(
    competition: Competition,
    rows: Sequence[Fixture],
    joining: Collection[str],
    overwrite: bool,
    remarks: Remarks,
) -> Plan:
    """`joining` are the teams that a roster beside the list puts in it."""
    plan = Plan(copy(competition), settings_from(competition, rows, remarks))
    vars(plan.competition).update(plan.settings)
    facts = facts_of(plan.competition) if competition.pk else Facts(plan.competition, {}, [], [])
    stored = stored_matches(competition, facts.entrants) if competition.pk else {}
    rounds = {each.number: each for each in competition.rounds.all()} if competition.pk else {}
    same = pair_off(list(stored), rows)
    numbers = number_rounds(
        [r for r in rows if r not in same], {n: r.date for n, r in rounds.items()}
    )
    card, points = plan.competition.card, plan.competition.scheme
    for row in rows:
        match = same.get(row)
        number = (match.round or 0) if match else numbers[row]
        step = Step(
            row.facing(match.sides[0]) if match else row, number, stored[match] if match else None
        )
        own_card = rounds[number].applied_to(card) if number in rounds else card
        if match is None or not is_as_stored(step.row.outcome, match.outcome):
            step.outcome = scores.checked_outcome(step.row, own_card, points, remarks)
        if match:
            _compare(plan, step, match, overwrite, remarks)
        plan.steps.append(step)
    remarks.note_rows(
        "Listed the other way round from Beermat's fixture, and read as that match",
        [row.place for row, match in same.items() if row.sides != match.sides],
    )
    met = {each.sides for each in stored}
    again = [each.row.place for each in plan.added if each.row.sides in met]
    remarks.note_rows("Added as another meeting of sides that have such a match already", again)
    _note_twice_in_a_night(plan, stored, remarks)
    plan.table = _table(plan, _with_newcomers(plan, facts, joining), set(rounds))
    return plan


def is_as_stored(listed: Outcome | None, stored: Outcome | None) -> bool:
    """A list that gives only tables may have been read so before."""
    if isinstance(listed, MatchScore) and isinstance(stored, MatchScore):
        return listed.figures == stored.figures
    return listed == stored


def _compare(plan: Plan, step: Step, match: Fixture, overwrite: bool, remarks: Remarks) -> None:
    """Leave in the step only what is to be changed in the stored match."""
    row, stored, write = step.row, step.stored, plan.competition.league.write_date
    assert stored is not None
    was_rearranged = match.night != stored.round_date
    if step.outcome is NotPlayed.POSTPONED and (match.has_result or was_rearranged):
        step.outcome = None
    elif step.outcome and stored.has_games:
        remarks.notes.append(
            f"{row} ({row.place}) is left as it is, since it has been scored game by game."
        )
        step.outcome = None
    elif step.outcome and match.has_result:
        plan.other_results.append(
            f"{row}: {match.outcome} in Beermat, {row.outcome} in {row.place}"
        )
        step.outcome = step.outcome if overwrite else None
    if row.night is None or (row.night, row.starts or match.starts) == (match.night, match.starts):
        return
    if match.night is None:
        step.takes_date = True
    elif not match.has_result and row.has_result:  # A list may keep it under its first date.
        step.takes_date = row.night != stored.round_date
    elif not match.has_result and row.outcome is None:
        was, now = (
            write(each.night, "D j M Y") + (write(each.starts, ", H:i") if each.starts else "")
            for each in (match, row)
            if each.night
        )
        plan.other_dates.append(f"{row}: {was} in Beermat, {now} in {row.place}")
        step.takes_date = overwrite


def _note_twice_in_a_night(plan: Plan, stored: Collection[Fixture], remarks: Remarks) -> None:
    added = [each.row for each in plan.added if each.row.night and each.row.outcome is None]
    to_play = [*added, *(each for each in stored if each.outcome is None)]
    booked = Counter((side, each.night, each.starts) for each in to_play for side in each.sides)
    twice = [r.place for r in added if any(booked[side, r.night, r.starts] > 1 for side in r.sides)]
    remarks.note_rows("A side has two matches at one time", twice)


def _with_newcomers(plan: Plan, facts: Facts, joining: Collection[str]) -> Facts:
    """They are not stored, and so are numbered below zero."""
    entered = Counter(name_key(each.who.name) for each in facts.entrants.values())
    listed = [name for each in plan.added for name in (each.row.home, each.row.away)]
    new = {name_key(name): name for name in dict.fromkeys([*joining, *listed])}
    if shared := next((name for key, name in new.items() if entered[key] > 1), None):
        message = f"{plan.competition} has two entrants called {shared}. Rename one of them."
        raise Refused.because(message, code="namesakes")
    plan.entering = [name for key, name in new.items() if key not in entered]
    if len(entered) + len(plan.entering) > MOST_ENTRANTS:
        message = f"A competition can't have over {MOST_ENTRANTS:,} entrants."
        raise Refused.because(message, code="too_many")
    newcomers = {
        -at: Entrant(pk=-at, team=Team(name=name), lot=at)
        for at, name in enumerate(plan.entering, 1)
    }
    return replace(facts, entrants=facts.entrants | newcomers)


def _table(plan: Plan, facts: Facts, rounds: set[int]) -> Table:
    competition, card = plan.competition, plan.competition.card
    ids = {name_key(each.who.name): pk for pk, each in facts.entrants.items()}
    walkover = walkover_games(
        card, competition.walkover_games_for, competition.walkover_games_against
    )
    steps = [each for each in plan.steps if each.outcome]
    changed = {(each.round, each.stored.entrants) for each in steps if each.stored}
    results = [
        each
        for each in facts.results
        if (each.round, tuple(side.entrants[0] for side in each.sides)) not in changed
    ]
    for step in steps:
        home, away = (ids[each] for each in step.row.sides)
        results += filter(None, [result_of(step.outcome, step.round, (home, away), card, walkover)])
    rows = [row for table in replace(facts, results=results).tables() for row in table]
    numbers = {each.row: each.round for each in plan.added if each.round not in rounds}
    nights, sizes = usual_nights(numbers), Counter(numbers.values())
    word, shift = plan.word_for_a_round, plan.shift
    return Table(
        competition.name,
        card.describe(),
        [(facts.entrants[row.entrant].who.name, row) for row in rows],
        [(f"{word} {n + shift}", nights.get(n), sizes[n]) for n in sorted(sizes)],
    )
