"""Each of a competition's settings, declared once: the console and the API are made from these.

A setting that some format lists in its `settings` is refused for every other format.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from django.db import models
from django.db.models import BooleanField, PositiveSmallIntegerField

from league.models.ranges import within

Column = TypeVar("Column")


@dataclass(frozen=True)
class When:
    """When the console offers a setting, and what stops it from changing."""

    offered: Callable[[Any], object] = lambda row: True
    fixed_by: Literal["draw", "bracket", "play"] | None = None

    def __call__(self, column: Column) -> Column:
        vars(column)["when"] = self
        return column

    @classmethod
    def of(cls, row: models.Model, name: str) -> "When":
        return getattr(row._meta.get_field(name), "when", cls())


before_the_draw, before_play = When(fixed_by="draw"), When(fixed_by="play")


class FormatSettings(models.Model):
    name = models.CharField(max_length=80)
    # A season's divisions are drawn together.
    division = When(lambda competition: competition.division)(
        PositiveSmallIntegerField(
            "its rank among the divisions",
            help_text="1 is the top. Teams go up and down by this.",
            validators=within(1, 99),
            null=True,
        )
    )
    meetings = When(lambda competition: not competition.division, "draw")(
        PositiveSmallIntegerField(
            "how often each pair meets",
            help_text="2 is home and away.",
            validators=within(1, 12),
            default=2,
        )
    )
    groups = before_the_draw(
        PositiveSmallIntegerField(
            help_text="With more than one, each has its own table.",
            validators=within(1, 26),
            default=1,
        )
    )
    seats = When(lambda competition: len(competition.card_game.sides) > 1, "bracket")(
        PositiveSmallIntegerField("sides at a table", validators=within(2, 10), default=2)
    )
    through = before_the_draw(
        PositiveSmallIntegerField(
            "how many go through from each table", validators=within(1, 9), default=1
        )
    )
    planned_rounds = PositiveSmallIntegerField(
        "rounds planned",
        help_text="Optional. It helps the draw to keep people apart.",
        validators=within(1, 200),
        null=True,
        blank=True,
    )
    seeded = before_the_draw(
        BooleanField(
            help_text="The top seeds get the byes and meet last. Otherwise it is drawn by lot.",
            default=False,
        )
    )
    redraw = before_the_draw(
        BooleanField(
            "draw each round afresh",
            help_text="As in a pub cup: nobody knows the next opponent.",
            default=False,
        )
    )
    third_place = before_the_draw(BooleanField("play for third place", default=False))
    second_final = before_the_draw(
        BooleanField("a second final if the unbeaten side loses the first", default=True)
    )
    tables = When(lambda competition: competition.of_teams, "play")(
        PositiveSmallIntegerField(
            "tables in a match",
            help_text="Six a side, playing in pairs, is three tables.",
            validators=within(1, 12),
            default=1,
        )
    )
    games = before_play(
        PositiveSmallIntegerField("games at each table", validators=within(1, 25), default=1)
    )
    best_of = before_play(
        BooleanField(
            "best of that many",
            help_text="A table stops when one side has most of its games.",
            default=False,
        )
    )
    confirm_hours = PositiveSmallIntegerField(
        "hours until silence confirms a result",
        help_text="0 trusts the first report at once.",
        validators=within(0, 1_000),
        default=48,
    )
    walkover_games_for = PositiveSmallIntegerField(
        "games to the winner of a walkover",
        help_text="Empty: all of them.",
        validators=within(1, 300),
        null=True,
        blank=True,
    )
    walkover_games_against = PositiveSmallIntegerField(
        "games to the loser of a walkover", validators=within(0, 300), default=0
    )

    class Meta:
        abstract = True


class StandingsSettings(models.Model):
    class LastResort(models.TextChoices):
        SHARE = "share", "They share the place"
        LOT = "lot", "A lot decides"
        PLAY_OFF = "play_off", "They play off, and the organiser enters the order"

    last_resort = models.CharField(
        "if still level", max_length=10, choices=LastResort, default=LastResort.SHARE
    )
    dense_places = BooleanField(
        "after a shared place, count 1, 1, 2 and not 1, 1, 3", default=False
    )
    best_rounds = PositiveSmallIntegerField(
        "count only the best so many nights or rounds",
        help_text="Empty: all of them count.",
        validators=within(1, 1_000),
        null=True,
        blank=True,
    )
    promoted = PositiveSmallIntegerField(
        "how many go up, or qualify", validators=within(0, 100), default=0
    )
    relegated = PositiveSmallIntegerField("how many go down", validators=within(0, 100), default=0)

    class Meta:
        abstract = True


FORMAT_SETTINGS = [each.name for each in FormatSettings._meta.fields]
STANDINGS_SETTINGS = [each.name for each in StandingsSettings._meta.fields]
MOST_TIE_BREAKS = 5
