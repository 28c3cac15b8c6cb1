from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0004_choice_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="play_off_tie",
            field=models.JSONField(null=True),
        ),
    ]
