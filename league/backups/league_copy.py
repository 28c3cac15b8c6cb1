"""One league as readable JSON, for its owner. Nothing in it opens a door."""

from collections.abc import Callable, Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from league import models
from league.backups import rows
from league.backups.archive import open_member
from league.backups.database import one_moment
from league.backups.release import release
from league.backups.rows import Row
from league.models import League, Player, User
from league.queries.mentions import blanker

FORMAT = 1
_OF_MATCH = "match__competition__league"
_OF_HAND = f"hand__game__{_OF_MATCH}"
WAY_TO_LEAGUE: dict[type[Model], str] = {
    League: "pk",
    Player: "league",
    models.Organiser: "league",
    models.Season: "league",
    models.Venue: "league",
    models.Team: "league",
    models.Registration: "season__league",
    models.Competition: "league",
    models.Entrant: "competition__league",
    models.Round: "competition__league",
    models.Round.sitting_out.through: "round__competition__league",
    models.Snapshot: "competition__league",
    models.Match: "competition__league",
    models.Side: _OF_MATCH,
    models.SideEntrant: _OF_MATCH,
    models.Seat: _OF_MATCH,
    models.Game: _OF_MATCH,
    models.Hand: f"game__{_OF_MATCH}",
    models.Bid: _OF_HAND,
    models.Bag: _OF_HAND,
    models.Pool: _OF_HAND,
    models.Tricks: _OF_HAND,
    models.Link: "league",
    models.Entry: "league",
    models.HeldEntry: _OF_MATCH,
    models.MatchEvent: _OF_MATCH,
    models.Adjustment: "entrant__competition__league",
    models.LogLine: "league",
}
SECRET_COLUMNS = {"token"}
# Where a name may have been written before it was hidden.
FREE_TEXT: dict[type[Model], str] = {
    models.Adjustment: "reason",
    **dict.fromkeys([models.Entry, models.HeldEntry, models.Hand], "content"),  # For penalties.
    models.LogLine: "text",
    models.MatchEvent: "note",
    models.Side: "name",
    models.Snapshot: "data",
}


def write_copy(league: League, file: IO[bytes]) -> None:
    about = {"format": FORMAT, "release": release(), "taken_at": timezone.now()}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive, one_moment():
        archive.writestr("about.json", rows.encode(about))
        hidden = league.players.filter(shown=Player.Shown.HIDDEN)
        still_named = [each for each in hidden if each.name != each.public_name]
        blank = blanker(league, still_named, "[hidden]")
        for model in WAY_TO_LEAGUE:
            _write_list(archive, model, _rows(league, model, blank))
        _write_list(archive, User, rows.read(_accounts(league), ["id", "name"]))


def _of_league(league: League, model: type[Model]) -> QuerySet[Any]:
    return model._base_manager.filter(**{WAY_TO_LEAGUE[model]: league.pk})


def _rows(league: League, model: type[Model], blank: Callable[[str], str]) -> Iterator[Row]:
    columns = [each for each in rows.columns_of(model) if each not in SECRET_COLUMNS]
    for row in rows.read(_of_league(league, model), columns):
        if model is Player and row["shown"] == Player.Shown.HIDDEN:
            row |= {"name": Player(**row).public_name, "email": "", "phone": ""}
        if column := FREE_TEXT.get(model):
            row[column] = _blanked(row[column], blank)
        yield row


def _blanked(value: object, blank: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {key: _blanked(each, blank) for key, each in value.items()}
    if isinstance(value, list):
        return [_blanked(each, blank) for each in value]
    return blank(value) if isinstance(value, str) else value


def _accounts(league: League) -> QuerySet[User]:
    """Its organisers, and the former ones whom its history names."""
    named = Q()
    for model in WAY_TO_LEAGUE:
        if "user_id" in rows.columns_of(model):
            named |= Q(pk__in=_of_league(league, model).values("user"))
    return User.objects.filter(named)


def _write_list(archive: ZipFile, model: type[Model], of_model: Iterator[Row]) -> None:
    with open_member(archive, f"{model._meta.model_name}.json") as member:
        member.write(b"[")
        for index, row in enumerate(of_model):
            member.write((b",\n" if index else b"\n") + rows.encode(row))
        member.write(b"\n]\n")
