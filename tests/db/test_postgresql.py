from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext

from league.backups.database import schema_lock
from league.db.timeouts import limit_statements
from league.queries.statistics import season_leaders
from tests.web.lived_in import live_in

only_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="For a server")


def shown(setting):
    with connection.cursor() as cursor:
        cursor.execute(f"SHOW {setting}")
        return cursor.fetchone()[0]


def test_the_leaders_join_no_table_of_hands(club):
    """With statistics that say zero rows, PostgreSQL plans such a join as nested full scans."""
    live_in(club)
    with CaptureQueriesContext(connection) as queries:
        assert season_leaders(club.season)
    tables = [f'"league_{each}"' for each in ("game", "hand", "bid", "bag", "pool", "tricks")]
    of_hands = [each["sql"] for each in queries if any(name in each["sql"] for name in tables)]
    assert len(of_hands) == len(tables)
    assert [sql for sql in of_hands if "JOIN" in sql or sql.count("SELECT") > 1] == []


@only_postgresql
def test_a_statement_is_cut_off_except_in_a_migration(db):
    assert shown("statement_timeout") == "20s"
    with schema_lock():
        assert shown("statement_timeout") == "0"
    assert shown("statement_timeout") == "20s"
    limit_statements(connection, timedelta(milliseconds=10))
    with pytest.raises(OperationalError, match="timeout"), transaction.atomic():
        connection.cursor().execute("SELECT pg_sleep(5)")


@only_postgresql
def test_a_connection_gives_up_on_a_server_that_has_left_the_network(db):
    connection.ensure_connection()
    assert {
        "tcp_user_timeout",
        "keepalives_idle",
    } <= connection.connection.info.get_parameters().keys()
