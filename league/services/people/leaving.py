"""Checks people out at the door, and frees their seats."""

from collections.abc import Collection, Iterator

from league.models import UNFINISHED, Competition, Entrant, Match, SideEntrant
from league.queries.listings import start_of_tonight
from league.queries.rounds import current_round
from league.services.actors import Actor
from league.services.locking import locked
from league.services.people.withdrawals import give_up, is_in_the_draw, record_withdrawal
from league.services.play.consequences import follow_up


def check_out(actor: Actor, competition: Competition, went: Collection[int]) -> None:
    """In fixtures or a bracket, that withdraws them. Each table is a short transaction."""
    for some in _by_table(competition, set(went)):
        with locked(competition) as competition:
            listed = competition.entrants.filter(pk__in=some, withdrawal="", is_present=True)
            leavers = list(listed.select_related("team", "player"))
            # All are marked absent first, so that a leaver gets no walkover against another.
            listed.update(is_present=False)
            if competition.goes_round_by_round:
                _free_seats(actor, competition, leavers)
            else:
                for each in leavers:
                    if is_in_the_draw(competition, each):
                        record_withdrawal(actor, each, Entrant.Withdrawal.WALKOVERS)
                follow_up(competition)


def _by_table(competition: Competition, went: set[int]) -> Iterator[set[int]]:
    if went and competition.goes_round_by_round:
        seats = SideEntrant.objects.filter(
            match__round=current_round(competition), match__is_set_aside=False, entrant__in=went
        )
        table_of = dict(seats.values_list("entrant", "match"))
        for table in sorted(set(table_of.values())):
            yield {entrant for entrant, theirs in table_of.items() if theirs == table}
        went = went - table_of.keys()
    if went:
        yield went


def _free_seats(actor: Actor, competition: Competition, leavers: list[Entrant]) -> None:
    now = current_round(competition)
    # An earlier night's unfinished match is a late card, so it is not given up.
    if now and not (now.date and now.date < start_of_tonight(competition.league).date()):
        seats = SideEntrant.objects.filter(entrant__in=leavers).values("match")
        theirs = Match.objects.filter(pk__in=seats, round=now, status__in=UNFINISHED)
        for match in theirs.with_sides():
            give_up(actor, match, leavers)
    follow_up(competition, now)
