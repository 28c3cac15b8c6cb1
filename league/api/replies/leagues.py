from typing import Any

from rest_framework import serializers

from league.api.fields import OneOf, days
from league.models import League


class LeagueSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()
    time_zone = serializers.CharField()
    visibility = OneOf(League.Visibility.values)


class SeasonSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class LeagueDetailSerializer(LeagueSerializer):
    seasons = SeasonSerializer(many=True, help_text="Newest first.")


class VenueSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    address = serializers.CharField()
    capacity = serializers.IntegerField(help_text="Matches at once.")
    closed_dates = days()


class ImportChangeSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="In words, such as `New teams`.")
    count = serializers.IntegerField()


class ImportSerializer(serializers.Serializer[Any]):
    changes = ImportChangeSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())
