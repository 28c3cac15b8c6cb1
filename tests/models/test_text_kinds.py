import pytest
from django.apps import apps
from django.db import models

from league.models.text_kinds import Text, columns_of

HOLDS_TEXT = (models.CharField, models.TextField, models.JSONField, models.BinaryField)


@pytest.mark.parametrize("model", list(apps.get_app_config("league").get_models()))
def test_every_text_column_is_classified_once(model):
    """A column with choices can hold nothing that a person typed."""
    fields = model._meta.fields
    text = [each.name for each in fields if isinstance(each, HOLDS_TEXT) and not each.choices]
    assert sorted(columns_of(model, *Text)) == sorted(text)
