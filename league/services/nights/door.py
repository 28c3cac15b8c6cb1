"""The door: adding newcomers, seeing first what that would do, and taking the money."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet

from league.db.sqlite_write_queue import queued_to_write
from league.models import Competition, Entrant, Fee
from league.queries.seating import changes_since, seating_of
from league.services.actors import Actor
from league.services.locking import locked, revise_league
from league.services.people import fees, rosters
from league.services.saving import lock_names
from league.spreadsheets.roster.pairs import pair_key
from scoring.problems import Problem, Refused


def add_newcomers(actor: Actor, competition: Competition, names: str) -> list[str]:
    """Gives any notes on how the names were read."""
    roster = rosters.pasted_for(competition, names)
    typed = [each.name for each in (roster.teams if competition.of_teams else roster.players)]
    with queued_to_write(), transaction.atomic():
        revise_league(competition.league_id)
        refuse_namesakes(typed, competition.entrants.all())
        return rosters.import_roster(actor, competition.season, roster, into=competition).notes


def refuse_namesakes(names: list[str], among: QuerySet[Entrant]) -> None:
    listed = {pair_key(each.who.name): each for each in among.select_related("team", "player")}
    asked = [
        f"{name} is {'already here' if each.is_present else 'on the list already: tick them'}. "
        f"Is this another {name}? Then add something to tell them apart, such as where they live."
        for name in names
        if (each := listed.get(pair_key(name)))
    ]
    if asked:
        raise Refused(*(Problem("names", "namesake", each) for each in asked))


def effect_of(competition: Competition, admit: Callable[[], object]) -> list[str]:
    """What letting someone in would do to a draw that is made, found by trying it."""
    if competition.goes_round_by_round or not competition.rounds.exists():
        return []
    with queued_to_write(), transaction.atomic():
        before, matches = seating_of(competition), competition.matches.count()
        admit()
        told, added = changes_since(before, competition), competition.matches.count() - matches
        transaction.set_rollback(True)
    return told or [f"No match changes, and {added} {'is' if added == 1 else 'are'} added."]


def fee_at_the_door(competition: Competition) -> Fee | None:
    return competition.fees.filter(per=_payer(competition)).first()


def _payer(competition: Competition) -> str:
    return Fee.Per.TEAM if competition.of_teams else Fee.Per.PLAYER


def mark_paid(actor: Actor, entrant: Entrant, has_paid: bool) -> None:
    with queued_to_write(), transaction.atomic():
        lock_names(entrant.competition.league_id)
        with locked(entrant.competition) as competition:  # Another phone at the door hears of it.
            fee = fees.usual_fee(actor, competition.season, _payer(competition), competition)
            fees.tick(actor, fee, **{"paid" if has_paid else "unpaid": [entrant.who.pk]})
