from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0009_tournaments_as_nights")]

    operations = [
        migrations.CreateModel(
            "ClubReceipt",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(blank=True, max_length=64)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("result", models.PositiveBigIntegerField(null=True)),
                ("club", models.ForeignKey("clubs.club", models.CASCADE, related_name="receipts")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "key"), name="one_receipt_per_key")
                ]
            },
        ),
    ]
