"""Hands each leftover Spoil Five pool to exactly one later game.

This runs after every result, so it reads bare figures, and loads only a match that must change.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.db.models import Max, Q

from league.models import UNFINISHED, Competition, Game, Match, Round, Status
from league.queries import prepared
from league.queries.sheets import read_sheet
from league.services.actors import BEERMAT
from league.services.locking import locked, revise, revise_match
from league.services.play import game_rows
from league.services.play.match_status import update_status

IS_PLAYED = ~Q(status=Status.VOID) & Q(outcome__in=["", Match.Outcome.PLAYED])


def carry_pools(competition: Competition, changed: Round | None = None) -> None:
    """Walk the rounds in order: from the last one played before `changed`, which is left alone."""
    if not competition.card_game.has_pool:
        return
    earlier = competition.matches.filter(
        IS_PLAYED, round__number__lt=changed.number if changed else 0
    )
    first = earlier.aggregate(last=Max("round__number"))["last"] or 0
    matches = competition.matches.filter(round__number__gte=first)
    games = defaultdict(list)
    holding = Game.objects.filter(
        match__in=matches.filter(
            Q(opening_pool__gt=0) | Q(games__pool__gt=0) | Q(games__opening_pool__gt=0)
        )
    )
    for game in holding.values_list(
        "match_id", "counts", "opening_pool", "pool", "winners", named=True
    ):
        games[game.match_id].append(game)
    rows = matches.annotate(is_played=IS_PLAYED).values_list(
        "pk", "round__number", "number", "status", "opening_pool", "is_played", named=True
    )
    waiting = [] if first else [*competition.opening_pools]  # Each pool's table, and its chips.
    for number, of_round in groupby(rows, lambda match: match.round__number):
        night = list(of_round)
        played = {match.number: match.pk for match in night if match.is_played}
        opening = {match.pk: match.opening_pool if number == first else 0 for match in night}
        if played:
            for table, chips in waiting:
                opening[played.get(table) or played[min(played)]] += chips
            waiting = []
        for match in night:
            left = _left_as_stored(match, games[match.pk], opening[match.pk])
            if left is None:
                left = _open_with(prepared.match_with_sides(match.pk), opening[match.pk])
            if left and match.is_played:
                waiting.append([match.number, left])
    if competition.series_id:
        later = Competition.objects.filter(series=competition.series_id, pk__gt=competition.pk)
        for following in later.order_by("pk")[:1]:
            open_night_with(following, waiting)


def open_night_with(night: Competition, pools: list[list[int]]) -> None:
    """A later night has a higher id, so its lock is taken in the usual order."""
    pools = pools if night.card_game.carries_pool(night.house_rules) else []
    if night.opening_pools != pools:
        with locked(night) as night:
            night.opening_pools = pools
            night.save(update_fields=["opening_pools"])
            carry_pools(night)
            revise(night)


def carry_along(series_id: int) -> None:
    """After a night has joined or left a series, or changed its rules. All are locked."""
    for at, pk in enumerate(
        Competition.objects.filter(series=series_id).order_by("pk").values_list("pk", flat=True)
    ):
        if at == 0:
            open_night_with(Competition.objects.get(pk=pk), [])
        carry_pools(Competition.objects.get(pk=pk))


def _left_as_stored(match: Any, games: Sequence[Any], chips: int) -> int | None:
    """What the match leaves, or None if its rows must change for it to open with these chips."""
    if match.opening_pool != chips:
        return None
    for game in games:
        if game.opening_pool != (chips if game.counts else 0):
            return None
        chips = _left_by(game, chips)
    return 0 if match.status in UNFINISHED else chips


def _open_with(match: Match, chips: int) -> int:
    """Pass a pool through a match's games, and return what is left when they have all ended."""
    if match.opening_pool != chips:
        match.opening_pool = chips
        match.save(update_fields=["opening_pool"])
        revise_match(match)
    changed = False
    for game in prepared.games_of(match):
        share = chips if game.counts else 0
        if game.opening_pool != share:
            game.opening_pool = share
            changed |= game_rows.store(read_sheet(game, list(game.entries.all()), match.names))
        chips = _left_by(game, chips)
    if changed:
        update_status(BEERMAT, match)
    return 0 if match.is_unfinished else chips


def _left_by(game: Any, chips: int) -> int:
    if not game.counts:
        return chips
    return int(game.pool) if game.winners else 0
