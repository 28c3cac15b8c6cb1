import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0008_moving_in"),
    ]

    operations = [
        migrations.CreateModel(
            name="Badge",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="badge",
                        serialize=False,
                        to="league.league",
                    ),
                ),
                ("png", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="league",
            name="captains_rearrange",
            field=models.CharField(
                choices=[
                    ("no", "No: only organisers do"),
                    ("yes", "Yes, and the organisers are told"),
                    ("approved", "Yes, but an organiser approves each new date"),
                ],
                default="no",
                max_length=10,
                verbose_name="captains may rearrange or concede a match",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="has_badge",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="league",
            name="sends_messages",
            field=models.BooleanField(
                default=False,
                help_text="To captains, by mail and to phones that ask. Never from 21:00 to 08:00.",
                verbose_name="send reminders and the bulletin by itself",
            ),
        ),
        migrations.AddField(
            model_name="organiser",
            name="gets_mail",
            field=models.BooleanField(
                default=True, verbose_name="send me this league's disputes, changes and bulletin"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="gets_mail",
            field=models.BooleanField(default=True, verbose_name="send me the league's mail"),
        ),
        migrations.AddField(
            model_name="player",
            name="shares_phone",
            field=models.BooleanField(
                default=False, verbose_name="show my number to the captains that we play"
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="captain",
            field=models.ForeignKey(
                blank=True,
                help_text="The team's messages, with its private link, go to its captains.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="league.player",
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="second_captain",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="league.player",
            ),
        ),
        migrations.CreateModel(
            name="Bulletin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("monday", models.DateField()),
                (
                    "paragraph",
                    models.TextField(
                        blank=True,
                        help_text="It goes at the top.",
                        max_length=1000,
                        verbose_name="your own paragraph",
                    ),
                ),
                ("issued_at", models.DateTimeField(null=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bulletins",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["-monday"],
            },
        ),
        migrations.CreateModel(
            name="Fee",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(help_text="Such as Subs, or Cup entry.", max_length=80)),
                (
                    "per",
                    models.CharField(
                        choices=[("team", "Each team"), ("player", "Each player")],
                        default="team",
                        max_length=6,
                        verbose_name="who pays",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fees",
                        to="league.competition",
                        verbose_name="for",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fees",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        help_text="**Bold**, *italic*, [a link](https://example.org), "
                        "and - before each line of a list.",
                        max_length=2000,
                    ),
                ),
                (
                    "is_pinned",
                    models.BooleanField(default=False, verbose_name="pin it above the others"),
                ),
                (
                    "ends_on",
                    models.DateField(
                        blank=True,
                        help_text="Empty: until you delete it.",
                        null=True,
                        verbose_name="its last day",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-is_pinned", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                (
                    "text",
                    models.TextField(
                        help_text="**Bold**, *italic*, [a link](https://example.org), "
                        "and - before each line of a list. # begins a heading.",
                        max_length=50000,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "fee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="league.fee",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="league.player",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="league.team",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("times_moved", models.PositiveSmallIntegerField()),
                ("offers", models.JSONField()),
                ("chosen", models.DateTimeField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("agreed", "Agreed"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="league.match",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("endpoint", models.CharField(max_length=1000)),
                ("public_key", models.CharField(max_length=100)),
                ("secret", models.CharField(max_length=40)),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to="league.link",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to="league.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("key", models.CharField(max_length=100, unique=True)),
                (
                    "kind",
                    models.CharField(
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
                            ("bulletin", "The bulletin"),
                            ("reset", "A new password"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "channel",
                    models.CharField(choices=[("mail", "Mail"), ("push", "Push")], max_length=4),
                ),
                ("is_automatic", models.BooleanField(default=True)),
                ("side", models.PositiveSmallIntegerField(null=True)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("site", models.CharField(blank=True, max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("failed", "Failed"),
                            ("dropped", "No longer needed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("problem", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bulletin",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="league.bulletin",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="league.league",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="league.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="league.player",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "subscription",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.subscription",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="bulletin",
            constraint=models.UniqueConstraint(
                fields=("season", "monday"), name="one_bulletin_a_week"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("team__isnull", True), ("player__isnull", True), _connector="XOR"
                ),
                name="payer_is_a_team_or_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(fields=("fee", "team"), name="team_pays_once"),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(fields=("fee", "player"), name="player_pays_once"),
        ),
        migrations.AddConstraint(
            model_name="subscription",
            constraint=models.UniqueConstraint(fields=("link", "endpoint"), name="subscribed_once"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                condition=models.Q(("state", "waiting")), fields=["due_at"], name="messages_to_send"
            ),
        ),
    ]
