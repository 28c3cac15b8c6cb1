import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import league.models.links


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0009_the_week"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(help_text="Such as Friday 25.", max_length=60)),
                (
                    "by_player",
                    models.BooleanField(
                        default=False,
                        help_text="So partners can change.",
                        verbose_name="rank each player, even when they play in pairs",
                    ),
                ),
                (
                    "best_nights",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty: all of them count.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="count only the best so many nights",
                    ),
                ),
                ("points_by_place", models.JSONField(blank=True, default=list)),
                (
                    "points_for_turning_up",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="They count for every night, even a dropped one.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="points for turning up",
                    ),
                ),
                (
                    "top_prize",
                    models.CharField(
                        blank=True,
                        help_text="In words, such as A hamper. Empty: none.",
                        max_length=80,
                        verbose_name="prize for the top score",
                    ),
                ),
                (
                    "last_game_prize",
                    models.CharField(
                        blank=True, max_length=80, verbose_name="prize for winning the last game"
                    ),
                ),
                (
                    "jackpot",
                    models.CharField(
                        blank=True,
                        help_text="It rolls on from night to night until someone wins it.",
                        max_length=80,
                        verbose_name="the jackpot",
                    ),
                ),
                (
                    "jackpot_points",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="points in a night that win the jackpot",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "series",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=league.models.links.new_token, max_length=32, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=38, verbose_name="your name")),
                (
                    "partner",
                    models.CharField(blank=True, max_length=38, verbose_name="your partner's name"),
                ),
                (
                    "wants_partner",
                    models.BooleanField(default=False, verbose_name="find me a partner"),
                ),
                (
                    "team",
                    models.CharField(
                        blank=True, max_length=80, verbose_name="your team's name, if it has one"
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        help_text="Only the organisers see this.",
                        max_length=120,
                        verbose_name="your phone number or email",
                    ),
                ),
                ("sender", models.CharField(blank=True, max_length=32)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("asked", "To approve"),
                            ("waiting", "On the waiting list"),
                            ("alone", "Has a place, and needs a partner"),
                            ("in", "In"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("problem", models.CharField(blank=True, max_length=300)),
                ("has_moved_up", models.BooleanField(default=False)),
                ("made", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SignUpPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=league.models.links.new_token, max_length=32, unique=True
                    ),
                ),
                ("is_open", models.BooleanField(default=True, verbose_name="taking names")),
                (
                    "places",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="A pair or a team takes one. The rest wait. Empty: no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1024),
                        ],
                        verbose_name="places",
                    ),
                ),
                (
                    "closes_on",
                    models.DateField(
                        blank=True,
                        help_text="It closes at the draw in any case.",
                        null=True,
                        verbose_name="its last day",
                    ),
                ),
                (
                    "needs_approval",
                    models.BooleanField(default=False, verbose_name="I approve each one first"),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="link",
            name="link_opens_one_thing",
        ),
        migrations.AddField(
            model_name="competition",
            name="closed_tables",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="competition",
            name="draws_itself",
            field=models.BooleanField(
                default=False,
                help_text="Once every table is in, as far as the rounds planned.",
                verbose_name="the next round draws itself",
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="games_on_cards",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="competition",
            name="opening_pools",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="competition",
            name="room_tables",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Matches then queue for them. Empty: as many as it takes.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(500),
                ],
                verbose_name="tables in the room",
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="who_moves",
            field=models.CharField(
                choices=[
                    ("winners", "The winners go up a table"),
                    ("losers", "The winners stay, and the others move on"),
                    ("all_but_one", "One side sits still all night, and the others move on"),
                ],
                default="winners",
                max_length=11,
                verbose_name="after each game",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="wins_on_card",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="called_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="room_table",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="slot_title",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AlterField(
            model_name="competition",
            name="best_rounds",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Empty: all of them count. "
                "For the best so many nights of several rounds, make a series.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="count only the best so many rounds",
            ),
        ),
        migrations.AlterField(
            model_name="link",
            name="kind",
            field=models.CharField(
                choices=[
                    ("match", "the match's link"),
                    ("season", "their own link"),
                    ("entry", "their link from signing up"),
                    ("table", "the table's code"),
                ],
                max_length=6,
            ),
        ),
        migrations.AlterField(
            model_name="message",
            name="kind",
            field=models.CharField(
                choices=[
                    ("coming", "A match to come"),
                    ("late", "A late card"),
                    ("confirm", "A result to confirm"),
                    ("dispute", "A dispute"),
                    ("moved", "A moved match"),
                    ("proposed", "New dates to choose from"),
                    ("declined", "New dates declined"),
                    ("approve", "A new date to approve"),
                    ("conceded", "A conceded match"),
                    ("called", "A call to a table"),
                    ("place", "A place after signing up"),
                    ("bulletin", "The bulletin"),
                    ("reset", "A new password"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "match"), ("match__isnull", False)),
                    models.Q(
                        ("competition__isnull", False), ("kind", "table"), ("table__isnull", False)
                    ),
                    models.Q(
                        models.Q(
                            models.Q(("kind", "season"), ("season__isnull", False)),
                            models.Q(("competition__isnull", False), ("kind", "entry")),
                            _connector="OR",
                        ),
                        models.Q(
                            ("team__isnull", True), ("player__isnull", True), _connector="XOR"
                        ),
                    ),
                    _connector="OR",
                ),
                name="link_opens_one_thing",
            ),
        ),
        migrations.AddField(
            model_name="formertable",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_tables",
                to="league.match",
            ),
        ),
        migrations.AddField(
            model_name="series",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="series",
                to="league.league",
            ),
        ),
        migrations.AddField(
            model_name="series",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="series",
                to="league.season",
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="series",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="nights",
                to="league.series",
            ),
        ),
        migrations.AddField(
            model_name="signup",
            name="entrant",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sign_ups",
                to="league.entrant",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="sign_up",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="league.signup",
            ),
        ),
        migrations.AddField(
            model_name="signuppage",
            name="competition",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_up_page",
                to="league.competition",
            ),
        ),
        migrations.AddField(
            model_name="signuppage",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_up_pages",
                to="league.league",
            ),
        ),
        migrations.AddField(
            model_name="signuppage",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_up_pages",
                to="league.season",
            ),
        ),
        migrations.AddField(
            model_name="signup",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_ups",
                to="league.signuppage",
            ),
        ),
        migrations.AddConstraint(
            model_name="signuppage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("competition", None)),
                fields=("season",),
                name="one_page_a_season",
            ),
        ),
    ]
