from random import Random

from league.models import Competition
from league.queries.room import first_moves, moving_order
from league.services.draws.base import Table
from league.services.draws.rounds import Past, RoundDrawer, one_to_a_side, times_sat_out
from scoring.tournament.progressive import next_progressive


class Progressive(RoundDrawer):
    needs_results = True

    def tables(self, competition: Competition, present: list[int], past: Past) -> list[Table]:
        Random(competition.seed).shuffle(present)
        last_round = [
            [match.entrant_ids[side] for side in moving_order(competition, match)]
            for match in (past[-1] if past else [])
        ]
        tables = next_progressive(
            present,
            last_round,
            times_sat_out(competition),
            competition.seats,
            least=competition.card_game.sides[0],
            first_moves=first_moves(competition),
        )
        return one_to_a_side(tables)
