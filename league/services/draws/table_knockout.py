from league.models import Competition
from league.services.draws.brackets import BracketDrawer
from scoring.tournament.bracket import Bracket
from scoring.tournament.knockout import table_knockout


class TableKnockout(BracketDrawer):
    def bracket(self, competition: Competition, order: list[int]) -> Bracket:
        return table_knockout(order, seats=competition.seats, through=competition.through)
