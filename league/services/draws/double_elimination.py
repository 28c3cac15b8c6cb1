from league.models import Competition
from league.services.draws.brackets import BracketDrawer, Order
from scoring.tournament.bracket import Bracket
from scoring.tournament.double_elimination import double_elimination


class DoubleElimination(BracketDrawer):
    def bracket(self, competition: Competition, order: Order) -> Bracket:
        return double_elimination(order, second_final=competition.second_final)
