"""What an owner can remove for good: a player's personal details, or the whole league."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import Model, Q, QuerySet

from league import snapshots
from league.db import statements
from league.models import (
    Adjustment,
    Entry,
    Hand,
    HeldEntry,
    League,
    Match,
    MatchEvent,
    Player,
    Seat,
    Side,
    SideEntrant,
    triggers,
)
from league.queries.mentions import blanker
from league.services.actors import Actor, log
from league.services.locking import revise_all
from scoring.games.penalties import LONGEST_REASON
from scoring.problems import Refused

Blank = Callable[[str], str]


@transaction.atomic
def erase_player(actor: Actor, player: Player) -> None:
    """Their results stand, under a number."""
    league = player.league
    revise_all(league.competitions.all())
    reworded = list(_reworded(league, blanker(league, [player], "[erased]")))
    for row in reworded:
        _store(row)

    player.shown = Player.Shown.HIDDEN
    player.name, player.email, player.phone = player.public_name, "", ""
    player.save()
    player.links.update(is_replaced=True)
    docked = [row.entrant_id for row in reworded if isinstance(row, Adjustment)]
    naming_them = league.competitions.filter(Q(entrants__player=player) | Q(entrants__in=docked))
    for competition_id in set(naming_them.values_list("pk", flat=True)):
        snapshots.refresh(competition_id)
    log(actor, league, f"Erased the personal details of {player}.")


def _reworded(league: League, blank: Blank) -> Iterator[Model]:
    """Each row in which somebody typed the name, as it should now read."""
    matches = Match.objects.filter(competition__league=league)
    yield from _blank_column(league.log.all(), "text", blank)
    yield from _blank_column(
        Adjustment.objects.filter(entrant__competition__league=league), "reason", blank
    )
    yield from _blank_column(MatchEvent.objects.filter(match__in=matches), "note", blank)
    yield from _blank_column(Side.objects.filter(match__in=matches), "name", blank)
    yield from _blank_penalties(Entry.objects.filter(league=league), blank)
    yield from _blank_penalties(HeldEntry.objects.filter(match__in=matches), blank)
    yield from _blank_penalties(Hand.objects.filter(game__match__in=matches), blank)


def _blank_column(rows: QuerySet[Any], column: str, blank: Blank) -> Iterator[Model]:
    longest = rows.model._meta.get_field(column).max_length
    for row in rows.exclude(**{column: ""}):
        if (text := blank(getattr(row, column))) != getattr(row, column):
            setattr(row, column, text[:longest])
            yield row


def _blank_penalties(rows: QuerySet[Any], blank: Blank) -> Iterator[Model]:
    for row in rows.filter(content__icontains="reason"):
        penalties = row.content.get("hand", row.content).get("penalties") or []
        typed = [each for each in penalties if each.get("reason")]
        if naming := [each for each in typed if blank(each["reason"]) != each["reason"]]:
            for penalty in naming:
                # A reason that grew too long would stop its hand from counting.
                penalty["reason"] = blank(penalty["reason"])[:LONGEST_REASON]
            yield row


def _store(row: Model) -> None:
    """History refuses every update, so one of its rows is stored anew under the same key."""
    is_history = row._meta.db_table in triggers.TABLES
    if is_history:
        statements.run(f'DELETE FROM "{row._meta.db_table}" WHERE id = %s', [row.pk])
    row.save(force_insert=is_history)


@transaction.atomic
def delete_league(league: League, typed_name: str) -> None:
    """Its organisers keep their accounts."""
    if typed_name.casefold().split() != league.name.casefold().split():
        message = f"That is not the league's name. Type {league.name} to delete it."
        raise Refused.invalid("wrong_name", message, field="name")
    # A hand that is on its way lands before this, or finds its match gone.
    list(league.competitions.order_by("pk").select_for_update())
    # These go first, or Django's check of their restricted keys lists more ids than SQLite takes.
    league.log.all().delete()
    for model in MatchEvent, HeldEntry, Seat, SideEntrant:
        model.objects.filter(match__competition__league=league).delete()
    league.delete()
