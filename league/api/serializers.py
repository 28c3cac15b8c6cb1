from typing import Any

from rest_framework import serializers

from scoring.checker import quote


class Strict(serializers.Serializer[Any]):
    """A misspelt key is a problem, never dropped in silence."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := [key for key in data if key not in self.fields]):
            message = f"There is no field called {quote(unknown[0])}."
            raise serializers.ValidationError({"non_field_errors": [message]}, code="unknown_key")
        return super().to_internal_value(data)


def whole_numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def words(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)
