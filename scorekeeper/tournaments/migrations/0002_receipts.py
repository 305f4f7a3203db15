from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.RenameModel("Write", "TournamentReceipt"),
        migrations.RemoveField("tournamentreceipt", "revision"),
        migrations.RenameField("tournamentreceipt", "round_number", "result"),
        migrations.AlterField(
            "tournamentreceipt", "result", models.PositiveBigIntegerField(null=True)
        ),
        migrations.AlterField(
            "tournamentreceipt", "key", models.CharField(blank=True, max_length=64)
        ),
        migrations.AddField(
            "tournamentreceipt", "fingerprint", models.CharField(blank=True, max_length=64)
        ),
        migrations.AlterField(
            "tournamentreceipt",
            "tournament",
            models.ForeignKey("tournaments.tournament", models.CASCADE, related_name="receipts"),
        ),
    ]
