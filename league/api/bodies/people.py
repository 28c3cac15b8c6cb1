from datetime import date
from typing import Any

from rest_framework import serializers

from league.api.fields import Own, Strict, TextLine, count, days, one_of
from league.models import Player
from league.spreadsheets import limits
from scoring.games import GAMES


class TeamBody(Strict):
    name = TextLine(max_length=limits.MAX_NAME_LENGTH)
    venue = Own("venues", required=False, allow_null=True)


class PlayerBody(Strict):
    name = TextLine(max_length=limits.MAX_NAME_LENGTH, help_text="Their real name.")
    shown = one_of(Player.Shown.values, required=False)
    email = serializers.EmailField(
        max_length=limits.MAX_EMAIL_LENGTH, required=False, allow_blank=True
    )
    phone = TextLine(max_length=limits.MAX_PHONE_LENGTH, required=False, allow_blank=True)


class VenueBody(Strict):
    name = TextLine(max_length=limits.MAX_NAME_LENGTH)
    address = TextLine(max_length=limits.MAX_ADDRESS_LENGTH, required=False, allow_blank=True)
    capacity = count(1, limits.MAX_CAPACITY, required=False, help_text="Matches at once.")
    closed_dates = days(required=False)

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
    of = one_of(["teams", "players"], default="teams", help_text="What names with no heading are.")
    into = Own(
        "competitions",
        required=False,
        help_text="A competition for everyone listed to enter. It then decides `of`.",
    )
    game = one_of(GAMES, required=False, help_text="For any divisions that the list makes.")
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would change.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if into := attrs.get("into"):
            return {**attrs, "of": "teams" if into.of_teams else "players"}
        return attrs
