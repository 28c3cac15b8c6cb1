"""What an owner can remove for good: a player's personal details, or the whole league."""

from django.db import transaction
from django.db.models import Q

from league import snapshots
from league.models import Adjustment, League, LogLine, Player
from league.queries.mentions import blanker
from league.services.actors import Actor, log
from league.services.locking import revise_all
from scoring.problems import Refused


@transaction.atomic
def erase_player(actor: Actor, player: Player) -> None:
    """Their results stand, under a number."""
    league = player.league
    revise_all(league.competitions.listed())
    blank = blanker(league, [player], "[erased]")
    for line in list(league.log.all()):
        if (text := blank(line.text)) != line.text:
            LogLine.objects.filter(pk=line.pk).update(text=text)
    reworded = []
    for adjustment in Adjustment.objects.filter(entrant__competition__league=league):
        if (reason := blank(adjustment.reason)) != adjustment.reason:
            Adjustment.objects.filter(pk=adjustment.pk).update(reason=reason[:200])
            reworded.append(adjustment.entrant_id)

    player.shown = Player.Shown.HIDDEN
    player.name, player.email, player.phone = player.public_name, "", ""
    player.save()
    player.links.update(is_replaced=True)
    naming_them = league.competitions.filter(Q(entrants__player=player) | Q(entrants__in=reworded))
    for competition_id in set(naming_them.values_list("pk", flat=True)):
        snapshots.refresh(competition_id)
    log(actor, league, f"Erased the personal details of {player}.")


@transaction.atomic
def delete_league(league: League, typed_name: str) -> None:
    """Its organisers keep their accounts."""
    if typed_name.casefold().split() != league.name.casefold().split():
        message = f"That is not the league's name. Type {league.name} to delete it."
        raise Refused.because(message, field="name")
    # A hand that is on its way lands before this, or finds its match gone.
    list(league.competitions.order_by("pk").select_for_update())
    league.delete()
