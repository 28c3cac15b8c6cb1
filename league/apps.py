from django.apps import AppConfig
from django.db.backends.signals import connection_created

from league.db.timeouts import limit_statements


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        connection_created.connect(limit_statements)
