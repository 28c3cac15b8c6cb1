"""The reads that every hand makes."""

from league.db.statements import Read, set_prefetched
from league.models import Entry, Game, Hand, Link, Match, MatchEvent, Side, SideEntrant

links_by_token = Read(
    lambda token: Link.objects.filter(token=token, is_replaced=False).select_related("match")
)
entries_by_id = Read(
    lambda match, client_id: Entry.objects.filter(game__match=match).filter(client_id=client_id)
)
hands_of = Read(lambda game: Hand.objects.filter(game=game))
events_of = Read(lambda match: MatchEvent.objects.filter(match=match))
entries_of = Read(lambda game: Entry.objects.filter(game=game))
_games = Read(lambda match: Game.objects.filter(match=match))
_matches = Read(lambda pk: Match.objects.with_sides().filter(pk=pk).order_by())
_sides = Read(lambda match: Side.objects.filter(match=match))
_members = Read(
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


def match_alone(pk: int) -> Match:
    """With its round, venue, competition and league, but not its sides."""
    found = _matches(pk)
    if not found:
        raise Match.DoesNotExist
    return found[0]


def match_with_sides(pk: int) -> Match:
    """The same as `Match.objects.with_sides().get(pk=pk)`."""
    match, sides, members = match_alone(pk), _sides(pk), _members(pk)
    set_prefetched(match, "sides", sides)
    for side in sides:
        side.match = match
        set_prefetched(side, "members", [each for each in members if each.side_id == side.pk])
    return match
