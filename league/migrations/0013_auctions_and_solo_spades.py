import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0012_summaries"),
    ]

    operations = [
        migrations.CreateModel(
            name="Auction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField(null=True)),
                ("bid", models.PositiveSmallIntegerField()),
                ("taken", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="bag",
            name="bags_fit_a_hand",
        ),
        migrations.RemoveConstraint(
            model_name="bid",
            name="bid_fits_a_hand",
        ),
        migrations.AddConstraint(
            model_name="bag",
            constraint=models.CheckConstraint(
                condition=models.Q(("added__lte", 17)), name="bags_fit_a_hand"
            ),
        ),
        migrations.AddConstraint(
            model_name="bid",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("side__lte", 3),
                    ("tricks_bid__lte", 17),
                    models.Q(
                        ("tricks_taken__isnull", True), ("tricks_taken__lte", 17), _connector="OR"
                    ),
                ),
                name="bid_fits_a_hand",
            ),
        ),
        migrations.AddField(
            model_name="auction",
            name="hand",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="auction",
                to="league.hand",
            ),
        ),
        migrations.AddConstraint(
            model_name="auction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bid", 0), ("side__isnull", True), ("taken", 0)),
                    models.Q(
                        ("bid__gte", 5),
                        ("bid__lte", 30),
                        ("side__isnull", False),
                        ("taken__lte", 30),
                    ),
                    _connector="OR",
                ),
                name="auction_fits_a_hand",
            ),
        ),
    ]
