from django.apps.registry import Apps
from django.db import migrations, models

import scorekeeper.common.models


def fill_uids(apps: Apps, schema_editor: object) -> None:
    """Not at random, so that an earlier backup gets the same ones when it is migrated."""
    apps.get_model("clubs", "Club").objects.update(uid=models.F("creation_key"))


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0012_drop_own_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="deleted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="links_replaced_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="uid",
            field=models.CharField(default=scorekeeper.common.models.new_link, max_length=64),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="deleted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="former_seats",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tabpayment",
            name="removed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.RunPython(fill_uids, migrations.RunPython.noop),
    ]
