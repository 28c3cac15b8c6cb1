from league.models import Competition
from league.queries.brackets import matches_by_slot
from league.services.draws.brackets import BracketDrawer, Order, drawn_order, named, store
from scoring.problems import Refused
from scoring.tournament.bracket import Bracket
from scoring.tournament.knockout import table_knockout
from scoring.tournament.reseating import at_a_spare_seat


class TableKnockout(BracketDrawer):
    def bracket(self, competition: Competition, order: Order) -> Bracket:
        entrants, game = named(order), competition.card_game
        drawn = table_knockout(entrants, seats=competition.seats, through=competition.through)
        if any(len(each.sources) < game.sides[0] for each in drawn.slots if not each.is_bye):
            message = (
                f"{game.name} needs {game.sides[0]} at a table, and {len(entrants)} entrants would "
                "leave one short. Change how many sit at a table, or how many go through."
            )
            raise Refused.because(message, code="table_too_small")
        return drawn

    def _fit_in(self, competition: Competition, latecomer: int) -> bool:
        begun = [key for key, each in matches_by_slot(competition).items() if not each.is_unbegun]
        drawn = Bracket.from_json(competition.bracket or {})
        if joined := at_a_spare_seat(drawn, latecomer, competition.seats, begun):
            order = [*drawn_order(competition), latecomer]
            store(competition, joined, order, [], keeps_numbers=True)
        return joined is not None
