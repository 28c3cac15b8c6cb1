import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0007_page_versions"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="season",
            options={"ordering": ["-position", "-pk"]},
        ),
        migrations.AddField(
            model_name="competition",
            name="open_ended",
            field=models.BooleanField(
                default=False,
                help_text="A match ends when its score is given. "
                "The number of games then only books a walkover.",
                verbose_name="as many games as the night allows",
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="start_time",
            field=models.TimeField(
                blank=True,
                help_text="For matches that are dated from now on. Empty: the season's.",
                null=True,
                verbose_name="its own starting time",
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="weekday",
            field=models.PositiveSmallIntegerField(
                blank=True,
                choices=[
                    (0, "Monday"),
                    (1, "Tuesday"),
                    (2, "Wednesday"),
                    (3, "Thursday"),
                    (4, "Friday"),
                    (5, "Saturday"),
                    (6, "Sunday"),
                ],
                help_text="For the next draw. Without one, it plays on the season's night.",
                null=True,
                verbose_name="its own night",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="former_name",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="entrant",
            name="replaced_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="league.entrant",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="date_style",
            field=models.CharField(
                choices=[
                    ("day_first", "Day first: 6 October, 20:30"),
                    ("month_first", "Month first: October 6, 8:30 pm"),
                ],
                default="day_first",
                help_text="An import reads 01/10/2026 this way too, "
                "unless its other dates say otherwise.",
                max_length=12,
                verbose_name="dates and times",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="added_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="position",
            field=models.SmallIntegerField(default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="matchevent",
            name="kind",
            field=models.CharField(
                choices=[
                    ("finished", "Result reported"),
                    ("changed", "Result changed"),
                    ("reopened", "Match reopened"),
                    ("confirmed", "Result confirmed"),
                    ("disputed", "Result disputed"),
                    ("ruled", "Dispute ruled on"),
                    ("walkover", "Walkover"),
                    ("conceded", "Table conceded"),
                    ("voided", "Declared void"),
                    ("set_aside", "Set aside"),
                    ("restored", "Restored"),
                    ("postponed", "Postponed"),
                    ("rearranged", "Rearranged"),
                    ("lot", "Level sides put in order"),
                    ("stands", "Stands as seated, after an earlier result changed"),
                    ("seated", "Players named"),
                    ("chose", "Two phones differed"),
                    ("scored", "Match score given"),
                ],
                max_length=12,
            ),
        ),
    ]
