from typing import Any

from rest_framework import serializers

from league.api.fields import LARGEST_ID, Day, Own, Strict, TextLine, count, days, one_of
from league.models import Competition, Entrant, ranges
from scoring.games import GAMES
from scoring.tournament.formats import OFFERED
from scoring.tournament.tiebreaks import TIE_BREAKS

MOST_SIDES = ranges.SEATS[1]


def _rate() -> TextLine:
    return TextLine(max_length=8, required=False)


class Points(Strict):
    """Each is a number in a string, such as `2`, `0.5` or `1/2`."""

    win = _rate()
    draw = _rate()
    loss = _rate()
    per_game = _rate()
    per_table = _rate()
    narrow_loss = _rate()
    per_score = _rate()
    by_place = serializers.ListField(
        child=TextLine(max_length=8), max_length=MOST_SIDES, required=False
    )


class CompetitionSettings(Strict):
    name = TextLine(max_length=80)
    is_published = serializers.BooleanField(required=False)
    division = count(*ranges.DIVISION, required=False, help_text="Its rank; 1 is the top.")
    rules = serializers.DictField(
        required=False, help_text="As on a sheet. A rule that is left out takes its default."
    )

    meetings = count(*ranges.MEETINGS, required=False)
    groups = count(*ranges.GROUPS, required=False)
    seats = count(*ranges.SEATS, required=False, help_text="Sides at a table.")
    through = count(*ranges.THROUGH, required=False, help_text="From each table of a knockout.")
    planned_rounds = count(*ranges.PLANNED_ROUNDS, required=False, allow_null=True)
    seeded = serializers.BooleanField(required=False)
    redraw = serializers.BooleanField(required=False, help_text="Each round is drawn afresh.")
    third_place = serializers.BooleanField(required=False)
    second_final = serializers.BooleanField(required=False)

    tables = count(*ranges.TABLES, required=False, help_text="In a match.")
    games = count(*ranges.GAMES, required=False, help_text="At each table.")
    best_of = serializers.BooleanField(required=False)
    confirm_hours = count(
        *ranges.CONFIRM_HOURS, required=False, help_text="0 trusts the first report."
    )
    walkover_games_for = count(*ranges.WALKOVER_GAMES_FOR, required=False, allow_null=True)
    walkover_games_against = count(*ranges.WALKOVER_GAMES_AGAINST, required=False)

    points = Points(required=False)
    tie_breaks = serializers.ListField(
        child=one_of(TIE_BREAKS), max_length=ranges.MOST_TIE_BREAKS, required=False
    )
    last_resort = one_of(Competition.LastResort.values, required=False)
    dense_places = serializers.BooleanField(required=False, help_text="1, 1, 2 and not 1, 1, 3.")
    best_rounds = count(*ranges.BEST_ROUNDS, required=False, allow_null=True)
    promoted = count(*ranges.PROMOTED, required=False)
    relegated = count(*ranges.RELEGATED, required=False)

    def validate_tie_breaks(self, keys: list[str]) -> list[str]:
        return list(dict.fromkeys(keys))


class NewCompetition(CompetitionSettings):
    season = Own("seasons")
    game = one_of(GAMES)
    format = one_of(OFFERED)
    of_teams = serializers.BooleanField(help_text="Teams or fixed pairs enter, or else players.")


class NewEntrant(Strict):
    team = Own("teams", required=False)
    player = Own("players", required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError("Give a team or a player, but not both.")
        return attrs


class Presence(Strict):
    is_present = serializers.BooleanField()


class Withdrawal(Strict):
    policy = one_of(Entrant.Withdrawal.values)


class PointsAdjustment(Strict):
    points = serializers.DecimalField(
        max_digits=6, decimal_places=2, help_text="Negative to dock, positive to give back."
    )
    reason = TextLine(max_length=200, help_text="Shown under the public table.")


class NextRound(Strict):
    number = count(1, 10_000, help_text="Naming it makes it safe to ask twice.")


class SeasonDraw(Strict):
    meetings = count(*ranges.MEETINGS, help_text="2 is home and away.")
    first_night = Day(required=False, help_text="Without it, the fixtures have no dates.")
    start_time = serializers.TimeField(
        required=False, help_text="In the league's time zone. It is kept for later draws."
    )
    dates_off = days(required=False, help_text="Any date in each week off.")


class Publication(Strict):
    despite_clashes = serializers.BooleanField(default=False)


class RoundSettings(Strict):
    name = TextLine(max_length=80)
    date = Day(allow_null=True, help_text="Moves every match that has no date of its own.")
    target = count(*ranges.TARGET, allow_null=True, help_text="In place of the house rule.")
    best_of = count(*ranges.GAMES, allow_null=True, help_text="In place of the usual games.")


class Order(Strict):
    order = serializers.ListField(
        child=count(1, LARGEST_ID),
        max_length=ranges.MOST_ENTRANTS,
        help_text="Entrants' ids, the highest first.",
    )


class Qualifiers(Strict):
    source = Own("competitions", help_text="One with tables, this season.")  # type: ignore[assignment]
    top = count(*ranges.QUALIFIERS, help_text="How many from each of its tables.")


class Swap(Strict):
    entrants = serializers.ListField(child=count(1, LARGEST_ID), min_length=2, max_length=2)


class Clock(Strict):
    minutes = count(*ranges.CLOCK_MINUTES, allow_null=True, help_text="Null stops it.")


class NextSeason(Strict):
    name = TextLine(max_length=80)
