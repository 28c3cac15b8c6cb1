from league.models import Competition
from league.services.draws.rounds import Past, RoundDrawer, Table, one_to_a_side
from scoring.tournament.tables import next_tables


class Tables(RoundDrawer):
    def tables(self, competition: Competition, present: list[int], past: Past) -> list[Table]:
        tables = next_tables(
            present,
            competition.seats,
            [[match.entrant_ids for match in of_round] for of_round in past],
            exact=len(competition.card_game.sides) == 1,
            rounds_planned=competition.planned_rounds,
            seed=competition.seed,
        )
        return one_to_a_side(tables)
