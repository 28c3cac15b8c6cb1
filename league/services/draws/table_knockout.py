from league.models import Competition
from league.queries.brackets import matches_by_slot
from league.services.draws.brackets import BracketDrawer, Order, drawn_order, named, store
from scoring.tournament.bracket import Bracket
from scoring.tournament.knockout import table_knockout
from scoring.tournament.reseating import at_a_spare_seat


class TableKnockout(BracketDrawer):
    def bracket(self, competition: Competition, order: Order) -> Bracket:
        return table_knockout(named(order), seats=competition.seats, through=competition.through)

    def _fit_in(self, competition: Competition, latecomer: int) -> bool:
        begun = [key for key, each in matches_by_slot(competition).items() if not each.is_unbegun]
        drawn = Bracket.from_json(competition.bracket or {})
        if joined := at_a_spare_seat(drawn, latecomer, competition.seats, begun):
            order = [*drawn_order(competition), latecomer]
            store(competition, joined, order, [], keeps_numbers=True)
        return joined is not None
