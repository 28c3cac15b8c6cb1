import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0011_seat_matches"),
    ]

    operations = [
        migrations.CreateModel(
            name="Forecast",
            fields=[
                ("basis", models.CharField(max_length=100)),
                ("built_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seconds", models.FloatField()),
                ("data", models.JSONField()),
                (
                    "competition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="forecast",
                        serialize=False,
                        to="league.competition",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LeagueSummary",
            fields=[
                ("basis", models.CharField(max_length=100)),
                ("built_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seconds", models.FloatField()),
                ("data", models.JSONField()),
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="league.league",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="league",
            name="shows_ratings",
            field=models.BooleanField(
                default=True, verbose_name="show ratings of players and teams"
            ),
        ),
        migrations.CreateModel(
            name="Honour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "year",
                    models.CharField(
                        help_text="Such as 1998–99.", max_length=80, verbose_name="year or season"
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        help_text="Such as Division 1.", max_length=80, verbose_name="what was won"
                    ),
                ),
                ("winner", models.CharField(max_length=160)),
                (
                    "runner_up",
                    models.CharField(blank=True, max_length=160, verbose_name="runner-up"),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="honours",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-year", "pk"],
            },
        ),
    ]
