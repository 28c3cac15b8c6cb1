"""Turns sign-ups into an entrant, and back. What a stranger types changes nobody known."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from league.models import Entrant, Link, Player, SignUp, Team
from league.services.actors import Actor
from league.services.locking import revise_league
from league.services.nights.door import refuse_namesakes
from league.services.people import entrants, withdrawals
from league.spreadsheets.roster.pairs import pair_key
from league.text import name_key
from scoring.problems import Refused

State = SignUp.State


def enter(actor: Actor, together: Sequence[SignUp]) -> None:
    """One sign-up, or two that have been found each other."""
    first, page = together[0], together[0].page
    names = [name for each in together for name in each.names]
    side, competition = first.team or " & ".join(names), page.competition
    revise_league(page.league_id)
    made: dict[str, list[int]] = {"teams": [], "players": []}
    if competition:
        here = competition.entrants.filter(Q(is_present=True) | Q(sign_ups__state=State.IN))
        refuse_namesakes([side], here)
    team = next((e for e in page.league.teams.all() if pair_key(e.name) == pair_key(side)), None)
    who: Team | Player
    if not page.of_teams or not (first.team or len(names) > 1):
        who = _player(first, first.name, made)
    elif team:
        who = team
    else:
        players = [_player(each, name, made) for each in together for name in each.names]
        if len(set(players)) < len(players):
            raise Refused.because(f"Both of {side} have one name.", code="namesake")
        captain = players[0] if players[0].pk in made["players"] else None
        who = Team.objects.create(league=page.league, name=side, captain=captain)
        made["teams"].append(who.pk)
        for player in players:
            who.registrations.create(season=page.season, player=player)
    entrant = None
    if competition:
        entrants.enter(actor, competition, [who])
        entrant = competition.entrants.get(**{str(who._meta.model_name): who})
        Link.objects.create(
            league=page.league,
            kind=Link.Kind.ENTRY,
            competition=competition,
            team=entrant.team,
            player=entrant.player,
        )
    for each in together:
        each.state, each.entrant, each.made = State.IN, entrant, made
        each.save()


def _player(asked: SignUp, name: str, made: dict[str, list[int]]) -> Player:
    league = asked.page.league
    known = [each for each in league.players.all() if name_key(each.name) == name_key(name)]
    if len(known) > 1:
        message = (
            f"The league has {len(known)} players called {name}. Enter the right one yourself."
        )
        raise Refused.because(message, code="namesakes")
    if known:
        return known[0]
    contact = {"email": asked.email} if asked.email else {"phone": asked.contact[:40]}
    player = league.players.create(name=name, **(contact if name == asked.name else {}))
    made["players"].append(player.pk)
    return player


def link_of(entrant: Entrant) -> Link | None:
    return _links_of(entrant).first()


def _links_of(entrant: Entrant) -> QuerySet[Link]:
    links = entrant.competition.links.filter(kind=Link.Kind.ENTRY, is_replaced=False)
    return links.filter(team=entrant.team_id, player=entrant.player_id)


def take_out(actor: Actor, asked: SignUp) -> None:
    """A partner who was found for them keeps the place, unless the draw is made."""
    if asked.state != State.IN:
        return
    league, entrant = asked.page.league, asked.entrant
    revise_league(league.pk)
    others = asked.page.sign_ups.filter(state=State.IN).exclude(pk=asked.pk)
    partner = (
        others.filter(entrant=entrant)
        if entrant
        else others.filter(made=asked.made, wants_partner=True, entrant=None)
    )
    if entrant:
        _links_of(entrant).update(is_replaced=True)
    if entrant and withdrawals.is_in_the_draw(entrant.competition, entrant):
        partner.update(state=State.WITHDRAWN)
        entrants.take_register(actor, entrant.competition, went=[entrant.pk])
        return
    if asked.wants_partner:
        partner.update(state=State.ALONE, entrant=None, made={})
    if entrant:
        entrants.remove(actor, entrant)
    league.teams.filter(pk__in=asked.made.get("teams", []), entries=None).delete()
    unused = {"entries": None, "seats": None, "registrations": None}
    league.players.filter(pk__in=asked.made.get("players", []), **unused).delete()
