"""SQLite 3.31 to 3.34 have no RETURNING, so a bulk insert there tells nobody its new ids."""

import pytest
from django.db import connection

from harness.club import HOME_WINS, QUIET, SHORT, Phone, matches_of, table
from league.models import Hand
from league.services.draws import DRAWERS
from league.services.play import key_in
from scoring.chain import Record

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite")


@pytest.fixture(autouse=True)
def _no_returning(db, monkeypatch):
    def refuse_returning(execute, sql, *rest):
        assert "RETURNING" not in sql
        return execute(sql, *rest)

    for feature in ("can_return_columns_from_insert", "can_return_rows_from_bulk_insert"):
        monkeypatch.setattr(type(connection.features), feature, False)
        monkeypatch.delitem(vars(connection.features), feature, raising=False)
    with connection.execute_wrapper(refuse_returning):
        yield


def test_a_phones_hands_are_saved_and_reach_the_table(club):
    match = club.match(["Crown: Ann, Bob", "Anchor: Cat, Dan"], rules=SHORT)
    Phone(match).play(QUIET, HOME_WINS)
    assert [each.content for each in Hand.objects.order_by("number")] == [QUIET, HOME_WINS]
    assert table(match.competition, "won") == [(match.names[0], 1), (match.names[1], 0)]


def test_a_long_game_is_keyed_in_at_once(club):
    match, hands = club.match(["Crown: Ann, Bob", "Anchor: Cat, Dan"]), [QUIET] * 12
    key_in.enter_games(club.actor, match, {(1, 1): Record(hands=tuple(hands))})
    assert [each.content for each in Hand.objects.order_by("number")] == hands


@pytest.mark.parametrize("format", DRAWERS)
def test_every_format_is_drawn_with_its_sides(club, format):
    game = "spoil_five" if format in ("tables", "table_knockout") else "spades"
    matches = matches_of(club.drawn("A B C D E F G H", game, format))
    assert {side.entrants[0].competition_id for each in matches for side in each.sides.all()} == {
        matches[0].competition_id
    }
    assert all(len(each.names) >= 2 for each in matches)
