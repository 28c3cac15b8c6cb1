from collections import Counter

from league.models import Competition, Status
from league.queries.standings import facts_of
from league.services.draws.base import Table
from league.services.draws.rounds import Past, RoundDrawer, one_to_a_side, times_sat_out
from scoring.tournament.swiss import swiss_round


class Swiss(RoundDrawer):
    needs_results = True

    def tables(self, competition: Competition, present: list[int], past: Past) -> list[Table]:
        facts = facts_of(competition)
        rows = [row for table in facts.tables() for row in table if row.entrant in present]
        rows.sort(key=lambda row: (row.place, facts.entrants[row.entrant].lot))
        points = {row.entrant: row.points for row in rows}
        drawn = swiss_round(list(points), points, _met(past), _byes(competition, present, past))
        return one_to_a_side(drawn.pairs)

    def note(self, tables: list[Table], past: Past) -> str:
        met = set(map(frozenset, _met(past)))
        again = sum(frozenset(side[0] for side in table) in met for table in tables)
        return f"Rematches that could not be avoided: {again}." if again else ""


def _byes(competition: Competition, present: list[int], past: Past) -> Counter[int]:
    """A bye is a free win, so whoever had no seat in the last round is last in line for it."""
    byes = times_sat_out(competition)
    seated = {entrant for last in past[-1:] for match in last for entrant in match.entrant_ids}
    more_than_anyone = max(byes.values(), default=0) + 1
    return byes + Counter(dict.fromkeys(set(present) - seated, more_than_anyone))


def _met(past: Past) -> list[tuple[int, int]]:
    played = [match for of_round in past for match in of_round if match.status != Status.VOID]
    return [(match.entrant_ids[0], match.entrant_ids[1]) for match in played]
