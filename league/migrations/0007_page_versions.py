from django.db import migrations, models
from django.db.models.functions import Coalesce


def start_above_release_0_1(apps, schema_editor):
    """A card's version was its competition's revision plus its entries, and phones hold those."""
    apps.get_model("league", "Competition").objects.update(setup_version=models.F("revision"))
    entries = apps.get_model("league", "Entry").objects.filter(game__match=models.OuterRef("pk"))
    count = (
        entries.order_by().values("game__match").annotate(count=models.Count("pk")).values("count")
    )
    apps.get_model("league", "Match").objects.update(version=Coalesce(models.Subquery(count), 0))


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0006_jobs"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="seats_version",
            field=models.PositiveBigIntegerField(default=1, editable=False),
        ),
        migrations.AddField(
            model_name="competition",
            name="setup_version",
            field=models.PositiveBigIntegerField(default=1, editable=False),
        ),
        migrations.AddField(
            model_name="league",
            name="version",
            field=models.PositiveBigIntegerField(default=1, editable=False),
        ),
        migrations.AddField(
            model_name="match",
            name="version",
            field=models.PositiveBigIntegerField(default=1, editable=False),
        ),
        migrations.RunPython(start_above_release_0_1, migrations.RunPython.noop),
    ]
