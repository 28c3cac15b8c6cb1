from league.models import Competition
from league.services.draws.base import Table
from league.services.draws.rounds import Past, RoundDrawer, one_to_a_side
from scoring.tournament.tables import next_tables

# The search grows with players times rounds. Rounds past these are drawn one by one.
MOST_SEATS_PLANNED, FEWEST_ROUNDS_PLANNED = 10_000, 20


class Tables(RoundDrawer):
    def tables(self, competition: Competition, present: list[int], past: Past) -> list[Table]:
        planned = competition.planned_rounds
        furthest = max(FEWEST_ROUNDS_PLANNED, MOST_SEATS_PLANNED // len(present))
        tables = next_tables(
            present,
            competition.seats,
            [[match.entrant_ids for match in of_round] for of_round in past],
            least=competition.card_game.sides[0],
            rounds_planned=planned and min(planned, furthest),
            seed=competition.seed,
        )
        return one_to_a_side(tables)
