"""The door: adding newcomers, seeing first what that would do, and taking the money."""

from collections.abc import Callable

from django.db import transaction

from league.models import Competition, Entrant, Fee, SignUp
from league.queries.bracket_changes import changes_since, describe_bracket
from league.queries.directory import Directory
from league.queries.pairs import players_in_two_pairs
from league.queries.sign_ups import places_in
from league.queries.standings import entrants_of
from league.services.actors import Actor
from league.services.locking import lock_league, locked, one_write, revise_league
from league.services.nights import entering, pairing
from league.services.people import fees, rosters, spelling
from league.spreadsheets.roster import Roster
from league.spreadsheets.roster.pairs import pair_in
from scoring.problems import Problem, Refused


def add_newcomers(actor: Actor, competition: Competition, names: str) -> list[str]:
    """Gives any notes on how the names were read. The first names may make it a night of pairs."""
    with one_write():
        revise_league(competition.league_id)
        competition, notes = Competition.objects.get(pk=competition.pk), []
        if _would_become_of_pairs(competition, names):
            pairing.set_who_enters(actor, competition, of_teams=True)
            competition.refresh_from_db()
            notes = [f"{competition} is now played in pairs. You can change that under Format."]
        roster = spelling.pasted_for(competition, names)
        _refuse_those_who_are_here(competition, roster)
        strangers = _strangers_waiting(competition)
        notes += rosters.import_roster(actor, competition.season, roster, into=competition).notes
        if strangers and (places := places_in(competition)):
            let_in = [each.pk for each in strangers if places.of(each).entrant]
            places.page.sign_ups.filter(pk__in=let_in).update(is_vouched_for=True)
        return notes


def _strangers_waiting(competition: Competition) -> list[SignUp]:
    """The door lists them, so typing their names there is as good as accepting them."""
    directory = Directory(competition.league)
    waiting = SignUp.objects.filter(
        page__competition=competition,
        had_new_names=True,
        state__in=[SignUp.State.ASKED, SignUp.State.WAITING],
    )
    return [each for each in waiting if not entering.why_not_trusted(directory, each, asks=False)]


def _would_become_of_pairs(competition: Competition, names: str) -> bool:
    is_empty = not (competition.of_teams or competition.entrants.exists())
    return is_empty and pairing.can_change_who_enters(competition) and spelling.lists_pairs(names)


def doubts_about(competition: Competition, names: str) -> list[str]:
    """What to ask before these names are added."""
    if _would_become_of_pairs(competition, names):
        return []
    _, questions = spelling.settle_pasted(competition, names)
    doubts = [
        f"{each.name} would be new, but the league has {each.like}. If that is who, type it so."
        for each in questions
        if not each.is_same
    ]
    lines = [] if competition.of_teams else names.splitlines()
    return doubts + [
        f"{competition} is of single players, so {line.strip()} would be two, who may be opponents."
        for line in lines
        if pair_in(line, first_names=True)
    ]


def _refuse_those_who_are_here(competition: Competition, roster: Roster) -> None:
    directory, listed = (
        Directory(competition.league),
        {e.who: e for e in entrants_of(competition).values()},
    )
    names = directory.of("team" if competition.of_teams else "player")
    typed = [each.name for each in (roster.teams if competition.of_teams else roster.players)]
    asked = [
        f"{name} is {'already here' if each.is_present else 'on the list already: tick them'}. "
        f"Is this another {name}? Then add something to tell them apart, such as where they live."
        for name in typed
        if (who := names.resolve(name, asks=False).row) and (each := listed.get(who))
    ]
    if asked:
        raise Refused(*(Problem("names", "namesake", each) for each in asked))


def free_to_tick(
    competition: Competition, listed: list[Entrant]
) -> tuple[list[Entrant], list[Entrant]]:
    """Those who can all be ticked at once, and those who share a player with another pair."""
    absent = [each for each in listed if not each.is_present]
    doubled = {each for _, *both in players_in_two_pairs(competition, absent) for each in both}
    return [e for e in absent if e not in doubled], [e for e in absent if e in doubled]


def effect_of(competition: Competition, admit: Callable[[], object]) -> list[str]:
    """What letting someone in would do to a draw that is made, found by trying it."""
    if competition.goes_round_by_round or not competition.rounds.exists():
        return []
    with one_write():
        before, matches = describe_bracket(competition), competition.matches.count()
        admit()
        told, added = changes_since(before, competition), competition.matches.count() - matches
        transaction.set_rollback(True)
    return told or [f"No match changes, and {added} {'is' if added == 1 else 'are'} added."]


def fee_at_the_door(competition: Competition) -> Fee | None:
    return competition.fees.filter(per=_payer(competition)).first()


def _payer(competition: Competition) -> str:
    return Fee.Per.TEAM if competition.of_teams else Fee.Per.PLAYER


def mark_paid(actor: Actor, entrant: Entrant, has_paid: bool) -> None:
    with one_write():
        lock_league(entrant.competition.league_id)
        with locked(entrant.competition) as competition:  # Another phone at the door hears of it.
            fee = fees.usual_fee(actor, competition.season, _payer(competition), competition)
            fees.tick(actor, fee, **{"paid" if has_paid else "unpaid": [entrant.who.pk]})
