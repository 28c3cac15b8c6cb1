from collections.abc import Iterable

from league.models import Competition, Season, Team, Venue
from league.text import name_key
from scoring.problems import Refused

Named = Competition | Season | Team | Venue


def refuse_taken_name(others: Iterable[Named], named: Named, noun: str) -> None:
    """Names are compared as an import compares them, whatever their letter case."""
    key = name_key(named.name)
    if any(each.pk != named.pk and name_key(each.name) == key for each in others):
        raise Refused.invalid(
            "name_taken", f"There is already a {noun} called {named.name}.", field="name"
        )
