import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="competition",
            name="best_of",
            field=models.BooleanField(
                default=False,
                help_text="A table stops when one side has most of its games.",
                verbose_name="best of that many",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="best_rounds",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Empty: all of them count.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="count only the best so many nights or rounds",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="confirm_hours",
            field=models.PositiveSmallIntegerField(
                default=48,
                help_text="0 trusts the first report.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="hours until silence confirms a result",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="dense_places",
            field=models.BooleanField(
                default=False, verbose_name="after a shared place, count 1, 1, 2 and not 1, 1, 3"
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="division",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="1 is the top. Teams go up and down by this.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(99),
                ],
                verbose_name="its rank among the divisions",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="games",
            field=models.PositiveSmallIntegerField(
                default=1,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(25),
                ],
                verbose_name="games at each table",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="groups",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="With more than one, each has its own table.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(26),
                ],
                verbose_name="groups",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="last_resort",
            field=models.CharField(
                choices=[
                    ("share", "They share the place"),
                    ("lot", "A lot decides"),
                    ("play_off", "They play off, and the organiser enters the order"),
                ],
                default="share",
                max_length=10,
                verbose_name="if still level",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="meetings",
            field=models.PositiveSmallIntegerField(
                default=2,
                help_text="2 is home and away.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(12),
                ],
                verbose_name="how often each pair meets",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="planned_rounds",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Optional. It helps the draw to keep people apart.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(200),
                ],
                verbose_name="rounds planned",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="promoted",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="how many go up, or qualify",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="redraw",
            field=models.BooleanField(
                default=False,
                help_text="As in a pub cup: nobody knows the next opponent.",
                verbose_name="draw each round afresh",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="relegated",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="how many go down",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="seats",
            field=models.PositiveSmallIntegerField(
                default=2,
                validators=[
                    django.core.validators.MinValueValidator(2),
                    django.core.validators.MaxValueValidator(10),
                ],
                verbose_name="sides at a table",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="second_final",
            field=models.BooleanField(
                default=True, verbose_name="a second final if the unbeaten side loses the first"
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="seeded",
            field=models.BooleanField(
                default=False,
                help_text="The top seeds get the byes and meet last. Otherwise it is drawn by lot.",
                verbose_name="seeded",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="tables",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="Six a side, playing in pairs, is three tables.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(12),
                ],
                verbose_name="tables in a match",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="third_place",
            field=models.BooleanField(default=False, verbose_name="play for third place"),
        ),
        migrations.AlterField(
            model_name="competition",
            name="through",
            field=models.PositiveSmallIntegerField(
                default=1,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(9),
                ],
                verbose_name="how many go through from each table",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="walkover_games_against",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(300),
                ],
                verbose_name="games to the loser of a walkover",
            ),
        ),
        migrations.AlterField(
            model_name="competition",
            name="walkover_games_for",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Empty: all of them.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(300),
                ],
                verbose_name="games to the winner of a walkover",
            ),
        ),
        migrations.AlterField(
            model_name="league",
            name="open_friendlies",
            field=models.BooleanField(
                default=False, verbose_name="anyone who can read it may start a friendly"
            ),
        ),
        migrations.AlterField(
            model_name="league",
            name="visibility",
            field=models.CharField(
                choices=[
                    ("public", "Public: anyone can find it and read it"),
                    ("unlisted", "Unlisted: anyone with its address, but not search engines"),
                    ("private", "Private: only its organisers"),
                ],
                default="public",
                max_length=10,
                verbose_name="who can read it",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="phone",
            field=models.CharField(
                blank=True, help_text="Contact details are never public.", max_length=40
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="shown",
            field=models.CharField(
                choices=[
                    ("full", "In full"),
                    ("short", "First name and initial"),
                    ("hidden", "Hidden"),
                ],
                default="full",
                max_length=6,
                verbose_name="outside the console, the name is shown",
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="best_of",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Empty: as in other rounds.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(25),
                ],
                verbose_name="best of how many games",
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="date",
            field=models.DateField(
                blank=True, help_text="Moves every match that has no date of its own.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="target",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Empty: as the house rules say.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000000),
                ],
                verbose_name="points to win in this round",
            ),
        ),
        migrations.AlterField(
            model_name="team",
            name="venue",
            field=models.ForeignKey(
                blank=True,
                help_text="Fixtures that are already drawn keep their venue.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="teams",
                to="league.venue",
                verbose_name="home venue",
            ),
        ),
        migrations.AlterField(
            model_name="venue",
            name="capacity",
            field=models.PositiveSmallIntegerField(
                default=1,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(999),
                ],
                verbose_name="matches that it can host at once",
            ),
        ),
        migrations.AlterField(
            model_name="venue",
            name="closed_dates",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
