import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0008_draws"),
        ("play", "0006_hosted_tables"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="clubevening",
            name="is_tournament",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="title",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="tournament_version",
            field=models.IntegerField(default=-1),
        ),
        migrations.AlterField(
            model_name="seat",
            name="player",
            field=models.CharField(max_length=20),
        ),
        migrations.AddConstraint(
            model_name="clubevening",
            constraint=models.UniqueConstraint(
                fields=("club", "tournament"), name="one_evening_per_tournament"
            ),
        ),
    ]
