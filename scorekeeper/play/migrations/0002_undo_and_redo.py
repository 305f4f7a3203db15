from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def make_earlier_changes_undoable(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    changes = apps.get_model("play", "Change").objects
    steps = changes.exclude(topic__in=("links", "tab"))
    steps.update(undo_next=models.F("version"))
    latest_step = steps.filter(
        session=models.OuterRef("session"), version__lt=models.OuterRef("version")
    ).order_by("-version")
    changes.filter(undo_next=None).update(
        undo_next=models.Subquery(latest_step.values("version")[:1])
    )


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.AddField("change", "phone", models.CharField(blank=True, max_length=16)),
        migrations.AddField("change", "turn_before", models.JSONField(null=True)),
        migrations.AddField("change", "undo_next", models.PositiveIntegerField(null=True)),
        migrations.AddField("change", "redo_next", models.PositiveIntegerField(null=True)),
        migrations.RunPython(make_earlier_changes_undoable, migrations.RunPython.noop),
    ]
