from league.models import Competition
from league.services.draws.brackets import BracketDrawer
from scoring.tournament.bracket import Bracket
from scoring.tournament.knockout import knockout


class Knockout(BracketDrawer):
    def bracket(self, competition: Competition, order: list[int]) -> Bracket:
        redraw_seed = competition.seed if competition.redraw else None
        return knockout(order, third_place=competition.third_place, redraw_seed=redraw_seed)
