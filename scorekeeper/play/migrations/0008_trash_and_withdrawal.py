import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

import scorekeeper.common.models


def fill_uids(apps: Apps, schema_editor: object) -> None:
    """Not at random, so that an earlier backup gets the same ones when it is migrated."""
    apps.get_model("play", "Session").objects.update(uid=models.F("creation_key"))


def mark_samples(apps: Apps, schema_editor: object) -> None:
    """Only a cookie said which session was a sample, so they are found by what is in them."""
    sessions = apps.get_model("play", "Session").objects
    titles = ["Sample evening", "Serata di prova", "Seară de probă"]
    found = sessions.filter(title__in=titles, costs__label="Vino", costs__cents=1200)
    while ids := list(found.values_list("pk", flat=True)):
        sessions.filter(pk__in=ids).update(is_sample=True)
        found = sessions.filter(earlier__in=ids, is_sample=False)


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0007_session_summary"),
    ]

    operations = [
        migrations.AddField(
            model_name="session",
            name="deleted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="is_sample",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="session",
            name="is_withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="session",
            name="links_replaced_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="successor",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="play.session",
            ),
        ),
        migrations.AddField(
            model_name="session",
            name="successor_links",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="session",
            name="uid",
            field=models.CharField(default=scorekeeper.common.models.new_link, max_length=64),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(
                condition=models.Q(("topic", "aside")),
                fields=["topic", "session"],
                name="hands_set_aside",
            ),
        ),
        migrations.RunPython(fill_uids, migrations.RunPython.noop),
        migrations.RunPython(mark_samples, migrations.RunPython.noop),
    ]
