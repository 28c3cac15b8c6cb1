from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model

from league.models import Competition, Season, Team, Venue
from league.text import name_key
from scoring.problems import Problem, Refused

Named = Competition | Season | Team | Venue


def assign(row: Model, changes: Mapping[str, Any]) -> None:
    """Set columns, unsaved, and refuse any that its model doesn't allow."""
    for name, value in changes.items():
        setattr(row, name, value)
    given = [name for name, value in changes.items() if value not in (None, [], {})]
    try:
        row.clean_fields([each.name for each in row._meta.fields if each.name not in given])
    except ValidationError as error:
        faults = [(name, each) for name, of_one in error.error_dict.items() for each in of_one]
        problems = (
            Problem(name, each.code or "invalid", each.messages[0]) for name, each in faults
        )
        raise Refused(*problems) from None


def refuse_taken_name(others: Iterable[Named], named: Named, noun: str) -> None:
    """Names are compared as an import compares them, whatever their letter case."""
    key = name_key(named.name)
    if any(each.pk != named.pk and name_key(each.name) == key for each in others):
        raise Refused.invalid(
            "name_taken", f"There is already a {noun} called {named.name}.", field="name"
        )
