"""The prepared reads lean on Django's internals, so they are held to the ORM's own answers."""

from django.forms.models import model_to_dict

from league.models import Match
from league.queries import prepared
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


def test_prepared_reads_give_what_the_orm_gives(club, django_assert_num_queries):
    live_in(club)
    for match in Match.objects.with_sides():
        with django_assert_num_queries(3):
            read = picture(prepared.match_with_sides(match.pk))
        assert read == picture(match)
        assert values(*prepared.events_of(match.pk)) == values(*match.events.all())
        assert values(*prepared.games_of(match)) == values(*match.games.all())
        for game in match.games.all():
            first, *_ = entries = game.entries.all()
            assert values(*prepared.entries_of(game.pk)) == values(*entries)
            assert values(*prepared.hands_of(game.pk)) == values(*game.hands.all())
            assert prepared.entries_by_id(match.pk, first.client_id) == [first]
