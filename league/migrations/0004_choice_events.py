from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0003_request_key"),
    ]

    operations = [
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
                ],
                max_length=12,
            ),
        ),
    ]
