import uuid

import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.links
from league.models.triggers import guard_history, unguard_history


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Competition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("is_published", models.BooleanField(default=False)),
                ("of_teams", models.BooleanField()),
                ("division", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("game", models.CharField(max_length=20)),
                ("rules", models.JSONField()),
                ("format", models.CharField(max_length=20)),
                ("meetings", models.PositiveSmallIntegerField(default=2)),
                ("groups", models.PositiveSmallIntegerField(default=1)),
                ("seats", models.PositiveSmallIntegerField(default=2)),
                ("through", models.PositiveSmallIntegerField(default=1)),
                ("planned_rounds", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("seeded", models.BooleanField(default=False)),
                ("redraw", models.BooleanField(default=False)),
                ("third_place", models.BooleanField(default=False)),
                ("second_final", models.BooleanField(default=True)),
                ("seed", models.PositiveIntegerField()),
                ("bracket", models.JSONField(null=True)),
                ("tables", models.PositiveSmallIntegerField(default=1)),
                ("games", models.PositiveSmallIntegerField(default=1)),
                ("best_of", models.BooleanField(default=False)),
                ("confirm_hours", models.PositiveSmallIntegerField(default=48)),
                ("walkover_games_for", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("walkover_games_against", models.PositiveSmallIntegerField(default=0)),
                ("points", models.JSONField()),
                ("tie_breaks", models.JSONField()),
                (
                    "last_resort",
                    models.CharField(
                        choices=[
                            ("share", "They share the place"),
                            ("lot", "A lot decides"),
                            ("play_off", "They play off, and the organiser enters the order"),
                        ],
                        default="share",
                        max_length=10,
                    ),
                ),
                ("dense_places", models.BooleanField(default=False)),
                ("best_rounds", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("promoted", models.PositiveSmallIntegerField(default=0)),
                ("relegated", models.PositiveSmallIntegerField(default=0)),
                ("revision", models.PositiveBigIntegerField(default=1)),
                ("revised_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("live_version", models.PositiveBigIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": [models.OrderBy(models.F("division"), nulls_last=True), "pk"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("game", models.CharField(max_length=20)),
                ("rules", models.JSONField()),
                ("started_at", models.DateTimeField()),
                ("opening_pool", models.PositiveIntegerField(default=0)),
                ("totals", models.JSONField(null=True)),
                ("winners", models.JSONField(default=list)),
                ("pool", models.PositiveIntegerField(default=0)),
                ("counts", models.BooleanField(default=True)),
            ],
            options={
                "ordering": ["table", "number"],
            },
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public: anyone can find it and read it"),
                            (
                                "unlisted",
                                "Unlisted: anyone with its address, but not search engines",
                            ),
                            ("private", "Private: only its organisers"),
                        ],
                        default="public",
                        max_length=10,
                    ),
                ),
                ("open_friendlies", models.BooleanField(default=False)),
                ("is_demo", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("email", models.EmailField(max_length=254, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("is_administrator", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("email"), name="one_account_an_email"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "competition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="snapshot",
                        serialize=False,
                        to="league.competition",
                    ),
                ),
                ("revision", models.PositiveBigIntegerField()),
                ("built_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("data", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.PositiveIntegerField()),
                ("group", models.PositiveSmallIntegerField(default=0)),
                ("is_present", models.BooleanField(default=True)),
                (
                    "withdrawal",
                    models.CharField(
                        blank=True,
                        choices=[
                            (
                                "walkovers",
                                "Their results stand, and their other matches are walkovers",
                            ),
                            (
                                "void_half",
                                "Results in the half-season that they didn't finish are void",
                            ),
                            ("void_all", "All their results are void"),
                        ],
                        max_length=10,
                    ),
                ),
                ("lot", models.PositiveIntegerField()),
                ("play_off_place", models.PositiveSmallIntegerField(null=True)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="league.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["seed", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("content", models.JSONField()),
                ("standing", models.JSONField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="league.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Bid",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("tricks_bid", models.PositiveSmallIntegerField()),
                ("tricks_taken", models.PositiveSmallIntegerField(null=True)),
                ("blind", models.BooleanField()),
                ("made", models.BooleanField()),
                (
                    "hand",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bids",
                        to="league.hand",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("added", models.PositiveSmallIntegerField()),
                ("held", models.PositiveSmallIntegerField()),
                ("penalty", models.PositiveIntegerField()),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bags",
                        to="league.hand",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="competition",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="competitions",
                to="league.league",
            ),
        ),
        migrations.CreateModel(
            name="Link",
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
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("match", "the match's link"),
                            ("season", "their own link"),
                            ("table", "the table's code"),
                        ],
                        max_length=6,
                    ),
                ),
                ("is_replaced", models.BooleanField(default=False)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                (
                    "competition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="league.competition",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="league.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(blank=True, max_length=16)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("client_id", models.UUIDField()),
                ("sequence", models.PositiveIntegerField(null=True)),
                ("kind", models.CharField(max_length=10)),
                ("content", models.JSONField()),
                (
                    "same_as",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="aliases",
                        to="league.entry",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="league.game",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.league",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="league.link",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(blank=True, max_length=16)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("points", models.DecimalField(decimal_places=2, max_digits=7)),
                ("reason", models.CharField(max_length=200)),
                ("after_round", models.PositiveSmallIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="league.entrant",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="league.link",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(blank=True, max_length=16)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="league.league",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.link",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("number", models.PositiveSmallIntegerField()),
                ("slot", models.CharField(blank=True, max_length=20)),
                ("through", models.PositiveSmallIntegerField(default=0)),
                ("starts_at", models.DateTimeField(null=True)),
                ("times_moved", models.PositiveSmallIntegerField(default=0)),
                ("clock_ends_at", models.DateTimeField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("scheduled", "To play"),
                            ("postponed", "Postponed"),
                            ("playing", "Playing"),
                            ("level", "Level: still to be decided"),
                            ("provisional", "Provisional"),
                            ("disputed", "Disputed"),
                            ("confirmed", "Confirmed"),
                            ("void", "Void"),
                        ],
                        default="scheduled",
                        max_length=12,
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "Played"),
                            ("walkover", "Walkover"),
                            ("double_walkover", "Double Walkover"),
                        ],
                        max_length=16,
                    ),
                ),
                ("is_set_aside", models.BooleanField(default=False)),
                ("reported_at", models.DateTimeField(null=True)),
                ("opening_pool", models.PositiveIntegerField(default=0)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="league.competition",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["round__number", "number", "pk"],
            },
        ),
        migrations.AddField(
            model_name="link",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="league.match",
            ),
        ),
        migrations.CreateModel(
            name="HeldEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(blank=True, max_length=16)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("client_id", models.UUIDField()),
                ("after", models.UUIDField(null=True)),
                ("table", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("content", models.JSONField()),
                ("is_seen", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="league.link",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="held_entries",
                        to="league.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "held entries",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="league.match",
            ),
        ),
        migrations.CreateModel(
            name="MatchEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(blank=True, max_length=16)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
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
                        ],
                        max_length=12,
                    ),
                ),
                ("side", models.PositiveSmallIntegerField(null=True)),
                (
                    "how",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("own_link", "from their own link"),
                            ("same_phone", "on the phone that scored"),
                            ("other_phone", "on another phone at the table"),
                            ("organiser", "by an organiser"),
                            ("silence", "by silence"),
                            ("trust", "as the first report is trusted"),
                        ],
                        max_length=12,
                    ),
                ),
                ("detail", models.JSONField(default=dict)),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="league.link",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="league.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="OneTimeLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("claim", "Claim"),
                            ("sign_in", "Sign In"),
                            ("invite", "Invite"),
                            ("reset", "Reset"),
                        ],
                        max_length=10,
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "league",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="league.league",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Organiser",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_owner", models.BooleanField(default=False)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="organisers",
                        to="league.league",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roles",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="league.organiser",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "shown",
                    models.CharField(
                        choices=[
                            ("full", "In full"),
                            ("short", "First name and initial"),
                            ("hidden", "Hidden"),
                        ],
                        default="full",
                        max_length=6,
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("phone", models.CharField(blank=True, max_length=40)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.AddField(
            model_name="link",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="league.player",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="league.player",
            ),
        ),
        migrations.CreateModel(
            name="Pool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField(null=True)),
                ("result", models.CharField(max_length=12)),
                ("chips", models.PositiveIntegerField()),
                ("left", models.PositiveIntegerField()),
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pool",
                        to="league.hand",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=80)),
                ("date", models.DateField(blank=True, null=True)),
                ("is_drawn", models.BooleanField(default=True)),
                ("is_closed", models.BooleanField(default=False)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("target", models.PositiveIntegerField(blank=True, null=True)),
                ("best_of", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="league.competition",
                    ),
                ),
                (
                    "sitting_out",
                    models.ManyToManyField(related_name="rounds_sat_out", to="league.entrant"),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="league.round",
            ),
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("first_night", models.DateField(null=True)),
                ("start_time", models.TimeField(null=True)),
                ("dates_off", models.JSONField(default=list)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="link",
            name="season",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="league.season",
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="competitions",
                to="league.season",
            ),
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=80)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("games_won", models.PositiveSmallIntegerField(default=0)),
                ("tables_won", models.PositiveSmallIntegerField(default=0)),
                ("score", models.BigIntegerField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="league.match",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveSmallIntegerField()),
                ("order", models.PositiveSmallIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="league.player",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.side",
                    ),
                ),
            ],
            options={
                "ordering": ["table", "order"],
            },
        ),
        migrations.CreateModel(
            name="SideEntrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="appearances",
                        to="league.entrant",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="league.match",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="league.side",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teams",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Registration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="registrations",
                        to="league.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="registrations",
                        to="league.season",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="registrations",
                        to="league.team",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="link",
            name="team",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="league.team",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="team",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="league.team",
            ),
        ),
        migrations.CreateModel(
            name="Tricks",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("taken", models.PositiveSmallIntegerField()),
                ("best_trump", models.BooleanField()),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tricks",
                        to="league.hand",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tricks",
            },
        ),
        migrations.CreateModel(
            name="Venue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("address", models.CharField(blank=True, max_length=200)),
                ("capacity", models.PositiveSmallIntegerField(default=1)),
                ("closed_dates", models.JSONField(default=list)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="venues",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.AddField(
            model_name="team",
            name="venue",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="teams",
                to="league.venue",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="venue",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="matches",
                to="league.venue",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="hand_counted_once"),
        ),
        migrations.AddConstraint(
            model_name="bid",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("side__lte", 1),
                    ("tricks_bid__lte", 13),
                    models.Q(
                        ("tricks_taken__isnull", True), ("tricks_taken__lte", 13), _connector="OR"
                    ),
                ),
                name="bid_fits_a_hand",
            ),
        ),
        migrations.AddConstraint(
            model_name="bid",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("tricks_bid__gte", 1),
                    models.Q(("seat__isnull", False), ("tricks_taken__isnull", False)),
                    _connector="OR",
                ),
                name="nil_is_a_players_bid",
            ),
        ),
        migrations.AddConstraint(
            model_name="bag",
            constraint=models.UniqueConstraint(fields=("hand", "side"), name="bags_counted_once"),
        ),
        migrations.AddConstraint(
            model_name="bag",
            constraint=models.CheckConstraint(
                condition=models.Q(("added__lte", 13)), name="bags_fit_a_hand"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("game", "client_id"), name="entry_counted_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("game", "sequence"), name="chain_never_forks"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("sequence__isnull", True), ("same_as__isnull", True), _connector="XOR"
                ),
                name="entry_is_a_link_or_an_alias",
            ),
        ),
        migrations.AddConstraint(
            model_name="adjustment",
            constraint=models.CheckConstraint(
                condition=models.Q(("reason", ""), _negated=True), name="docked_for_a_reason"
            ),
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(fields=["league", "-id"], name="league_logl_league__d6186e_idx"),
        ),
        migrations.AddConstraint(
            model_name="heldentry",
            constraint=models.UniqueConstraint(fields=("match", "client_id"), name="held_once"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("match", "table", "number"), name="game_begun_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__gte", 1), ("table__gte", 1)),
                name="games_count_from_one",
            ),
        ),
        migrations.AddConstraint(
            model_name="organiser",
            constraint=models.UniqueConstraint(fields=("league", "user"), name="one_role_a_league"),
        ),
        migrations.AddConstraint(
            model_name="organiser",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_owner", True)),
                fields=("league",),
                name="one_owner_a_league",
            ),
        ),
        migrations.AddConstraint(
            model_name="pool",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("result", "spoiled"), ("side__isnull", True)),
                    models.Q(("result", "jinx_failed"), ("side__isnull", False)),
                    models.Q(
                        ("left", 0), ("result__in", ["won", "jinx_made"]), ("side__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="pool_follows_the_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="pool",
            constraint=models.CheckConstraint(
                condition=models.Q(("left__lte", models.F("chips"))), name="pool_makes_no_chips"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("competition", "number"), name="round_drawn_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("league", "name"), name="one_season_a_name"),
        ),
        migrations.AddConstraint(
            model_name="competition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("games__gte", 1), ("groups__gte", 1), ("meetings__gte", 1), ("tables__gte", 1)
                ),
                name="competition_has_something_to_play",
            ),
        ),
        migrations.AddConstraint(
            model_name="competition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("seats__range", (2, 10)),
                    ("through__gte", 1),
                    ("through__lt", models.F("seats")),
                ),
                name="some_go_through_and_some_do_not",
            ),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(
                fields=("match", "position"), name="one_side_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.CheckConstraint(
                condition=models.Q(("position__lt", 10)), name="at_most_ten_sides"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="player_in_one_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("side", "table", "order"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="sideentrant",
            constraint=models.UniqueConstraint(
                fields=("match", "entrant"), name="entrant_on_one_side"
            ),
        ),
        migrations.AddConstraint(
            model_name="registration",
            constraint=models.UniqueConstraint(
                fields=("season", "team", "player"), name="registered_once"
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
                        ("kind", "season"),
                        ("season__isnull", False),
                        models.Q(
                            ("team__isnull", True), ("player__isnull", True), _connector="XOR"
                        ),
                    ),
                    _connector="OR",
                ),
                name="link_opens_one_thing",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_replaced", False)),
                fields=("match",),
                name="one_link_a_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_replaced", False)),
                fields=("season", "team"),
                name="one_link_a_team",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_replaced", False)),
                fields=("season", "player"),
                name="one_link_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_replaced", False)),
                fields=("competition", "table"),
                name="one_link_a_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("team__isnull", True), ("player__isnull", True), _connector="XOR"
                ),
                name="entrant_is_a_team_or_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("competition", "team"), name="team_enters_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("competition", "player"), name="player_enters_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="tricks",
            constraint=models.UniqueConstraint(fields=("hand", "side"), name="tricks_counted_once"),
        ),
        migrations.AddConstraint(
            model_name="tricks",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("taken__lte", 5),
                    models.Q(("best_trump", False), ("taken__gte", 1), _connector="OR"),
                ),
                name="tricks_fit_a_hand",
            ),
        ),
        migrations.AddConstraint(
            model_name="venue",
            constraint=models.UniqueConstraint(fields=("league", "name"), name="one_venue_a_name"),
        ),
        migrations.AddConstraint(
            model_name="venue",
            constraint=models.CheckConstraint(
                condition=models.Q(("capacity__gte", 1)), name="venue_has_room"
            ),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("league", "name"), name="one_team_a_name"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "provisional")),
                fields=["reported_at"],
                name="matches_awaiting_silence",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_set_aside", False), models.Q(("slot", ""), _negated=True)),
                fields=("competition", "slot"),
                name="one_match_a_slot",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_set_aside", False), ("slot", "")),
                fields=("round", "number"),
                name="one_match_a_table",
            ),
        ),
        migrations.RunPython(guard_history, unguard_history),
    ]
