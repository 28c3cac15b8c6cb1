"""The least and the most that an organiser may give, in the console and through the API alike."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Model

MOST_ENTRANTS = 1_024
YEARS = range(1990, 2201)
CLOCK_MINUTES = 1, 600
QUALIFIERS = 1, 64


def within(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def range_of(model: type[Model], name: str) -> tuple[int, int]:
    """What `within` was given for this column."""
    least, most, *_ = model._meta.get_field(name).validators  # type: ignore[union-attr]
    return least.limit_value, most.limit_value  # type: ignore[union-attr]
