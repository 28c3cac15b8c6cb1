"""The prepared statements lean on Django's internals, so they are held to the ORM's own answers."""

from uuid import uuid4

import pytest
from django.forms.models import model_to_dict

from harness.club import QUIET, Phone
from league.db import statements
from league.models import Entry, Game, Match
from league.queries import prepared
from league.services.seasons.friendlies import start_friendly
from tests.web.lived_in import live_in


def values(*rows):
    return [
        row and (type(row), model_to_dict(row, exclude=["bracket", "sitting_out"])) for row in rows
    ]


def picture(match):
    sides = match.sides.all()
    entrants = [entrant for side in sides for entrant in side.entrants]
    related = [match.round, match.venue, match.competition, match.competition.league]
    return values(match, *related, *sides, *entrants, *(each.who for each in entrants))


def test_a_friendlys_sides_are_read_though_they_have_no_members(club):
    match = start_friendly(club.actor, club.season, "spades", {}, ["Us", "Them"])
    assert prepared.match_with_sides(match.pk).names == ["Us", "Them"]


def test_prepared_reads_give_what_the_orm_gives(club, django_assert_num_queries):
    live_in(club)
    for match in Match.objects.with_sides():
        with django_assert_num_queries(2):
            read = picture(prepared.match_with_sides(match.pk))
        assert read == picture(match)
        assert values(*prepared.events_of(match.pk)) == values(*match.events.all())
        assert values(*prepared.games_of(match)) == values(*match.games.all())
        for game in match.games.all():
            first, *_ = entries = game.entries.all()
            assert values(*prepared.entries_of(game.pk)) == values(*entries)
            assert values(*prepared.hands_of(game.pk)) == values(*game.hands.all())
            assert prepared.entries_by_id(match.pk, first.client_id) == [first]


@pytest.mark.parametrize("count", [1, 2, statements.MOST_ROWS + 1])
def test_inserted_rows_read_back_as_they_were_given(club, count):
    Phone(club.match()).play(QUIET)
    first = Entry.objects.get()
    content = {"text": "100% 'quoted' é", "list": [1, None]}
    given = {"league": first.league, "game": first.game, "user": club.owner, "content": content}
    rows = [
        Entry(**given, kind="hand", client_id=uuid4(), sequence=number + 2)
        for number in range(count)
    ]
    statements.insert(rows)
    assert values(*rows) == values(*Entry.objects.exclude(pk=first.pk))


def test_an_update_writes_only_the_named_columns_of_the_one_row(club):
    for _ in range(2):
        Phone(club.match()).play(QUIET)
    game, other = Game.objects.order_by("pk")
    game.totals, game.winners, game.pool = None, [1], 9
    statements.update(game, "totals", "winners")
    assert list(Game.objects.filter(totals__isnull=True).values_list("winners", "pool")) == [
        ([1], 0)
    ]
    assert values(Game.objects.get(pk=other.pk)) == values(other)
