import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scorekeeper.common.models


class Migration(migrations.Migration):
    dependencies = [
        ("common", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Keyring",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted_at", models.DateTimeField(null=True)),
                (
                    "keeper_link",
                    models.CharField(
                        default=scorekeeper.common.models.new_link, max_length=32, unique=True
                    ),
                ),
                (
                    "creation_key",
                    models.CharField(
                        default=scorekeeper.common.models.new_link, max_length=64, unique=True
                    ),
                ),
                (
                    "uid",
                    models.CharField(default=scorekeeper.common.models.new_link, max_length=64),
                ),
                ("links_replaced_at", models.DateTimeField(null=True)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("is_saved", models.BooleanField(default=False)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merged",
                        to="common.keyring",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_digest", models.CharField(max_length=64, unique=True)),
                (
                    "keyring",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to="common.keyring",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=12)),
                ("stored_id", models.PositiveBigIntegerField()),
                ("link", models.CharField(max_length=32)),
                ("opened_at", models.DateTimeField()),
                ("hidden_on", models.ManyToManyField(related_name="+", to="common.device")),
                (
                    "keyring",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookmarks",
                        to="common.keyring",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["keyring", "kind", "stored_id"], name="bookmarks_by_thing")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("keyring", "link"), name="one_bookmark_per_link"
                    )
                ],
            },
        ),
    ]
