"""Those who come to a night of pairs alone, and changing between pairs and single players."""

from collections.abc import Collection
from copy import copy
from typing import Any

from django.db import transaction

from league.models import Competition, Entrant, Link, Player, SignUp, SignUpPage
from league.models.links import new_token
from league.queries.directory import Directory
from league.queries.sign_ups import Places, places_in
from league.services.actors import Actor, log
from league.services.locking import locked, one_write, revise, revise_league
from league.services.nights import entering
from league.services.people import entrants
from league.services.seasons import competitions
from league.text import name_key
from scoring.problems import Refused

State = SignUp.State


def _page_of(competition: Competition) -> SignUpPage:
    """Someone who comes alone is on the same list as those who asked for a partner."""
    closed = {"league": competition.league, "season": competition.season, "is_open": False}
    return SignUpPage.objects.get_or_create(competition=competition, defaults=closed)[0]


def _list_alone(page: SignUpPage, name: str, player: Player | None) -> None:
    page.sign_ups.create(
        name=name[:38], player=player, wants_partner=True, is_vouched_for=True, state=State.ALONE
    )


@transaction.atomic
def add_alone(actor: Actor, competition: Competition, name: str) -> None:
    revise_league(competition.league_id)
    with locked(competition) as competition:
        if not competition.of_teams:
            raise Refused.because(f"{competition} is of single players.", code="not_for_format")
        places = Places(_page_of(competition))
        player = places.directory.players.resolve(name, asks=False).one()
        place = places.of(
            SignUp(name=name, wants_partner=True, is_vouched_for=True, state=State.ALONE)
        )
        if place.entrant:
            raise Refused.because(f"{name} is here already, in {place.entrant}.", code="namesake")
        if any(name_key(each.name) == name_key(name) for each in places.by_state[State.ALONE]):
            raise Refused.because(f"{name} is waiting for a partner already.", code="namesake")
        _list_alone(places.page, name, player)
        log(actor, competition.league, f"Someone came alone to {competition}.")


@transaction.atomic
def pair_up(actor: Actor, competition: Competition, ids: Collection[int]) -> None:
    """Two who need a partner become a pair, who are here."""
    revise_league(competition.league_id)
    places = places_in(competition)
    two = [each for each in places.by_state[State.ALONE] if each.pk in ids] if places else []
    if len(two) != 2:
        raise Refused.because("Tick the two who are to play together.", code="not_two")
    entering.enter(actor, Directory(competition.league), two)
    entrants.take_register(actor, competition, came=[two[0].entrant_id or 0])


def can_change_who_enters(competition: Competition) -> bool:
    fits = not competition.format_rules.misfit(
        competition.card_game, of_teams=not competition.of_teams
    )
    return fits and competition.tables == 1 and not competition.rounds.exists()


def configure(actor: Actor, competition: Competition, **changes: Any) -> None:
    """As `competitions.configure`, and also `of_teams`."""
    with one_write():
        if "of_teams" in changes:
            set_who_enters(actor, competition, of_teams=changes.pop("of_teams"))
        competitions.configure(actor, competition, **changes)


@transaction.atomic
def set_who_enters(actor: Actor, competition: Competition, *, of_teams: bool) -> None:
    """Pairs become their players. Single players wait for a partner."""
    revise_league(competition.league_id)
    with locked(competition) as competition:
        if of_teams == competition.of_teams:
            return
        if not can_change_who_enters(competition):
            message = "Who enters can change only before the draw, and where the game allows both."
            raise Refused.because(message, field="of_teams", code="already_drawn")
        listed = list(competition.entrants.filter(withdrawal="").select_related("team", "player"))
        competition.of_teams = of_teams
        competition.save(update_fields=["of_teams"])
        (_wait_for_partners if of_teams else _enter_singly)(actor, competition, listed)
        log(
            actor,
            competition.league,
            f"{competition} is now of {'pairs' if of_teams else 'single players'}.",
        )
        revise(competition)


def _wait_for_partners(actor: Actor, competition: Competition, listed: list[Entrant]) -> None:
    for entrant in listed:
        asked = entrant.sign_ups.filter(state=State.IN)
        if asked.update(state=State.ALONE, wants_partner=True, player=entrant.player):
            continue
        if entrant.is_present:
            _list_alone(_page_of(competition), entrant.who.name, entrant.player)
    competition.entrants.all().delete()
    competition.links.filter(kind=Link.Kind.ENTRY).update(is_replaced=True)
    if page := SignUpPage.objects.filter(competition=competition).first():
        page.sign_ups.filter(state__in=[State.ASKED, State.WAITING]).update(wants_partner=True)


def _enter_singly(actor: Actor, competition: Competition, listed: list[Entrant]) -> None:
    squads, signed = {}, competition.season.registrations.select_related("player")
    for entrant in listed:
        squads[entrant] = [each.player for each in signed.filter(team=entrant.team)]
        if not squads[entrant]:
            message = f"{entrant} has no players to enter. Take them out, or name their players."
            raise Refused.because(message, field="of_teams", code="no_players")
    places = places_in(competition)
    if places:
        _give_partners_their_own(places)
        places = Places(places.page)
    competition.entrants.all().delete()
    competition.links.filter(kind=Link.Kind.ENTRY).update(is_replaced=True)
    for entrant, players in squads.items():
        entrants.enter(actor, competition, players, are_here=entrant.is_present)
    for asked in places.by_state[State.IN] if places else ():
        own = competition.entrants.filter(player=asked.player_id or 0).first()
        SignUp.objects.filter(pk=asked.pk).update(entrant=own)
    for asked in places.by_state[State.ALONE] if places else ():
        asked = SignUp.objects.get(pk=asked.pk)
        entering.enter(actor, Directory(competition.league), [asked])
    SignUp.objects.filter(page__competition=competition).update(wants_partner=False)


def _give_partners_their_own(places: Places) -> None:
    """Each partner gets a sign-up that stands as the pair's did."""
    for asked in places.sign_ups:
        if asked.partner and asked.state != State.WITHDRAWN:
            partner = copy(asked)
            partner.pk, partner._state.adding, partner.token = None, True, new_token()
            partner.name, partner.contact, partner.sender = asked.partner, "", ""
            known = places.directory.players.resolve(asked.partner, asks=False).row
            partner.player = known if asked.state == State.IN else None
            partner.save()
    places.page.sign_ups.update(partner="", team="")
