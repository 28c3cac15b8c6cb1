"""Teams, players, and who plays for whom."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from league import snapshots
from league.models import (
    Adjustment,
    Competition,
    Entrant,
    Match,
    Player,
    Registration,
    Season,
    Seat,
    Status,
    Team,
)
from league.queries.lineups import seats_of
from league.queries.rounds import was_due
from league.services.actors import Actor, log
from league.services.locking import revise_all, revise_league
from league.services.saving import store
from league.text import name_key
from scoring.problems import Refused


@transaction.atomic
def save_team(actor: Actor, team: Team, **changes: Any) -> Team:
    store(actor, team.league, team, changes)
    revise_all(Competition.objects.filter(entrants__team=team))
    return team


@transaction.atomic
def save_player(actor: Actor, player: Player, **changes: Any) -> Player:
    was_in_full = player.shown == Player.Shown.FULL
    store(actor, player.league, player, changes)
    if was_in_full and player.shown == Player.Shown.FULL:
        _rebuild_now(revise_all(_competitions_of(player)))
    else:  # Their name may have been typed anywhere.
        _rebuild_now(revise_all(player.league.competitions.all()))
    return player


def _competitions_of(player: Player) -> QuerySet[Competition]:
    seasons = Registration.objects.filter(player=player).values("season")
    return Competition.objects.listed().filter(
        Q(pk__in=Entrant.objects.filter(player=player).values("competition"))
        | Q(pk__in=Competition.objects.filter(matches__seats__player=player).values("pk"))
        | Q(season__in=seasons)
    )


def _rebuild_now(competitions: list[Competition]) -> None:
    """A hidden name may not linger in a snapshot, even while a task is on its way."""
    docked = set(
        Adjustment.objects.values_list("entrant__competition", flat=True).filter(
            entrant__competition__in=competitions
        )
    )
    for competition in competitions:
        if not competition.of_teams or competition.pk in docked:
            snapshots.refresh(competition.pk)


@transaction.atomic
def sign_player(actor: Actor, season: Season, team: Team, name: str) -> Player:
    """Register someone by name: a team-mate or a free player of that name, or else a new one."""
    revise_league(season.league_id)
    namesakes = [
        each for each in season.league.players.all() if name_key(each.name) == name_key(name)
    ]
    taken = dict(season.registrations.filter(player__in=namesakes).values_list("player", "team"))
    if mate := next(
        (p for p in namesakes if team.registrations.filter(season=season, player=p)), None
    ):
        return mate
    free = [each for each in namesakes if each.pk not in taken]
    player = free[0] if len(free) == 1 else Player.objects.create(league=season.league, name=name)
    register_player(actor, season, team, player)
    return player


@transaction.atomic
def register_player(actor: Actor, season: Season, team: Team, player: Player) -> None:
    revise_league(season.league_id)
    Registration.objects.get_or_create(season=season, team=team, player=player)
    log(actor, season.league, f"{player} signed for {team}.")


@transaction.atomic
def transfer_player(actor: Actor, registration: Registration, to: Team | None) -> None:
    """Matches that were due stay with the old team. With no new team, the player is released."""
    season, player = registration.season, registration.player
    revise_league(season.league_id)
    revise_all(season.competitions.listed())
    unbegun = Match.objects.filter(
        competition__season=season,
        status__in=[Status.SCHEDULED, Status.POSTPONED],
        members__entrant__team__in=[team for team in (registration.team, to) if team],
    )
    for match in unbegun.distinct().with_sides():
        if was_due(match):  # Its card is late. A pair that was never named is the squad as it was.
            Seat.objects.bulk_create(seat for seat in seats_of(match) if seat.pk is None)
        else:
            match.seats.filter(
                player=player, side__members__entrant__team=registration.team
            ).delete()
    registration.delete()
    log(actor, season.league, f"{player} left {registration.team}.")
    if to:
        register_player(actor, season, to, player)


@transaction.atomic
def merge_players(actor: Actor, keep: Player, double: Player) -> None:
    """One person was entered twice: give everything to one entry, and remove the other."""
    if keep == double:
        raise Refused.invalid("same_twice", "Choose two different entries.")
    revise_league(keep.league_id)
    affected = revise_all(keep.league.competitions.all())
    if keep.seats.filter(match__seats__player=double).exists():
        raise Refused.invalid(
            "two_people", "These two played in the same match, so they are two people."
        )
    double.seats.update(player=keep)
    for entrant in double.entries.all():
        _merge_entrant(entrant, keep)
    for each in double.registrations.all():
        Registration.objects.get_or_create(season=each.season, team=each.team, player=keep)
    double.links.filter(season__in=keep.links.values("season")).update(is_replaced=True)
    double.links.update(player=keep)
    keep.email, keep.phone = keep.email or double.email, keep.phone or double.phone
    keep.shown = max(keep.shown, double.shown, key=Player.Shown.values.index)
    keep.save()
    log(actor, keep.league, f"Merged a second entry into {keep}.")
    double.delete()
    _rebuild_now(affected)


def _merge_entrant(entrant: Entrant, keep: Player) -> None:
    competition = entrant.competition
    kept = competition.entrants.filter(player=keep).first()
    if kept is None:
        entrant.player = keep
        entrant.save(update_fields=["player"])
        return
    rounds = kept.appearances.filter(match__is_set_aside=False).values("match__round")
    both = entrant.appearances.filter(
        Q(match__round__in=rounds, match__is_set_aside=False) | Q(match__members__entrant=kept)
    )
    if competition.bracket or both.exists():
        message = f"Both were drawn to play at the same time in {competition}, so can't be merged."
        raise Refused.invalid("two_people", message)
    entrant.appearances.update(entrant=kept)
    entrant.adjustments.update(entrant=kept)
    kept.rounds_sat_out.add(*entrant.rounds_sat_out.all())
    kept.rounds_sat_out.remove(*rounds.values_list("match__round", flat=True))
    if entrant.is_present and not kept.withdrawal:
        competition.entrants.filter(pk=kept.pk).update(is_present=True)
    entrant.delete()
