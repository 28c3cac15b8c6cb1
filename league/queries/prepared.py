"""The few reads that every hand makes, with their SQL written only once.

The ORM takes ten times as long to write one of these as the database takes to answer it. This is
the only module that leans on Django's internals; a test holds its results equal to the ORM's.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

from league.models import Entry, Game, Hand, Link, Match, MatchEvent, Side, SideEntrant

M = TypeVar("M", bound=Model)
Key = int | str | UUID


class Prepared(Generic[M]):
    """`build` makes a queryset whose only parameters are its arguments, in their order."""

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build
        self._run: Callable[[Sequence[Key]], list[M]] | None = None

    def __call__(self, *keys: Key) -> list[M]:
        native = connection.features.has_native_uuid_field
        parameters = [key.hex if isinstance(key, UUID) and not native else key for key in keys]
        self._run = self._run or _compile(self._build(*keys), parameters)
        return self._run(parameters)


def _compile(queryset: QuerySet[M], example: Sequence[Key]) -> Callable[[Sequence[Key]], list[M]]:
    compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = compiler.as_sql()
    assert list(parameters) == example
    columns = [column for column, _, _ in compiler.select]
    converters = compiler.get_converters(columns)
    own = [columns[index].target.attname for index in compiler.klass_info["select_fields"]]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def run(parameters: Sequence[Key]) -> list[M]:
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            rows = cursor.fetchall()
        found = []
        for row in compiler.apply_converters(rows, converters):
            found.append(queryset.model.from_db(DEFAULT_DB_ALIAS, own, row[: len(own)]))
            for populator in related:
                populator.populate(row, found[-1])
        return found

    return run


links_by_token = Prepared(lambda token: Link.objects.filter(token=token, is_replaced=False))
matches_by_id = Prepared(lambda pk: Match.objects.filter(pk=pk).order_by())
entries_by_id = Prepared(
    lambda match, client_id: Entry.objects.filter(game__match=match).filter(client_id=client_id)
)
hands_of = Prepared(lambda game: Hand.objects.filter(game=game))
events_of = Prepared(lambda match: MatchEvent.objects.filter(match=match))
entries_of = Prepared(lambda game: Entry.objects.filter(game=game))
_games = Prepared(lambda match: Game.objects.filter(match=match))
_matches = Prepared(lambda pk: Match.objects.with_sides().filter(pk=pk).order_by())
_sides = Prepared(lambda match: Side.objects.filter(match=match))
_members = Prepared(
    lambda match: SideEntrant.objects.filter(match=match).select_related(
        "entrant__team", "entrant__player"
    )
)


def games_of(match: Match) -> list[Game]:
    """As they are stored now, whatever was prefetched."""
    games = _games(match.pk)
    for game in games:
        game.match = match
    return games


def match_with_sides(pk: int) -> Match:
    """The same as `Match.objects.with_sides().get(pk=pk)`."""
    found = _matches(pk)
    if not found:
        raise Match.DoesNotExist
    match, sides, members = found[0], _sides(pk), _members(pk)
    _prefetched(match, "sides", sides)
    for side in sides:
        side.match = match
        _prefetched(side, "members", [each for each in members if each.side_id == side.pk])
    return match


def _prefetched(row: Any, relation: str, found: Sequence[Model]) -> None:
    queryset = getattr(row, relation).get_queryset()
    queryset._result_cache, queryset._prefetch_done = found, True
    row._prefetched_objects_cache = {relation: queryset}
