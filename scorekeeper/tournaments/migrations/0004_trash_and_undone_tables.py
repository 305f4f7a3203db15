import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

import scorekeeper.common.models


def fill_uids(apps: Apps, schema_editor: object) -> None:
    """Not at random, so that an earlier backup gets the same ones when it is migrated."""
    apps.get_model("tournaments", "Tournament").objects.update(uid=models.F("creation_key"))


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0008_trash_and_withdrawal"),
        ("tournaments", "0003_rounds_version"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="deleted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="links_replaced_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="uid",
            field=models.CharField(default=scorekeeper.common.models.new_link, max_length=64),
        ),
        migrations.CreateModel(
            name="UndoneTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="play.session",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_tables",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.RunPython(fill_uids, migrations.RunPython.noop),
    ]
