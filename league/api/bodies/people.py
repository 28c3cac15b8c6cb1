from datetime import date
from typing import Any

from rest_framework import serializers

from league.api.fields import Columns, OneOf, Own, Strict, days
from league.models import Player, Team, Venue
from scoring.games import GAMES


class TeamBody(Columns):
    venue = Own("venues", required=False, allow_null=True)

    class Meta:
        model = Team
        fields = ["name", "venue"]


class PlayerBody(Columns):
    class Meta:
        model = Player
        fields = ["name", "shown", "email", "phone"]


class VenueBody(Columns):
    closed_dates = days(required=False)

    class Meta:
        model = Venue
        fields = ["name", "address", "capacity", "closed_dates"]

    def validate_closed_dates(self, closed: list[date]) -> list[str]:
        return sorted({day.isoformat() for day in closed})


class TransferBody(Strict):
    player = Own("players")
    leaves = Own("teams", required=False)
    joins = Own("teams", required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("leaves") == attrs.get("joins"):
            raise serializers.ValidationError("Give a team to leave, another to join, or both.")
        return attrs


class RosterBody(Strict):
    text = serializers.CharField(
        trim_whitespace=False,  # A leading tab is an empty cell.
        help_text="Names one to a line (`The Crown: Ann, Bob`), or cells from a spreadsheet.",
    )
    of = OneOf(["teams", "players"], default="teams", help_text="What names with no heading are.")
    into = Own(
        "competitions",
        required=False,
        help_text="A competition for everyone listed to enter. It then decides `of`.",
    )
    game = OneOf(GAMES, required=False, help_text="For any divisions that the list makes.")
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would change.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if into := attrs.get("into"):
            return {**attrs, "of": "teams" if into.of_teams else "players"}
        return attrs
