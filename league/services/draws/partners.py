from league.models import Competition
from league.services.draws.base import Table
from league.services.draws.rounds import Past, RoundDrawer
from scoring.tournament.partners import next_partners


class Partners(RoundDrawer):
    def tables(self, competition: Competition, present: list[int], past: Past) -> list[Table]:
        history = [
            [((a, b), (c, d)) for a, b, c, d in (match.entrant_ids for match in of_round)]
            for of_round in past
        ]
        return list(next_partners(present, history, seed=competition.seed))
