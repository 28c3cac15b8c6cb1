from typing import Any

from django.db import migrations
from django.db.models import F


def seat_matches(apps: Any, schema_editor: Any) -> None:
    """No room had a limit, so each match is at the table of its number."""
    matches = apps.get_model("league", "Match").objects.using(schema_editor.connection.alias)
    matches.update(room_table=F("number"))
    competitions = apps.get_model("league", "Competition").objects.using(matches.db)
    for pk, bracket in competitions.exclude(bracket=None).values_list("pk", "bracket"):
        keys: dict[str, list[str]] = {}
        for slot in (bracket or {}).get("slots", []):
            keys.setdefault(slot["title"], []).append(slot["key"])
        for title, own in keys.items():
            matches.filter(competition=pk, slot__in=own).update(slot_title=title)


class Migration(migrations.Migration):
    dependencies = [("league", "0010_nights")]

    operations = [migrations.RunPython(seat_matches, migrations.RunPython.noop)]
