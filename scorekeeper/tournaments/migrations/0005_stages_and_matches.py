from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_finals(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tournaments", "Round").objects.filter(is_final=True).update(stage="final")


def flag_finals(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tournaments", "Round").objects.filter(stage="final").update(is_final=True)


def raise_versions(apps: Any, schema_editor: Any) -> None:
    """`rounds_version` was a count of its own, and must not be above the version."""
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.update(revision=models.F("revision") + models.F("rounds_version"))


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0009_matches_numbers_and_short_names"),
        ("tournaments", "0004_trash_and_undone_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="never_came",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="players",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="round",
            name="draw",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="round",
            name="stage",
            field=models.CharField(
                choices=[
                    ("round", "Round"),
                    ("final", "Final"),
                    ("groups", "Groups"),
                    ("knockout", "Knockout"),
                ],
                default="round",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="tie_order",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="removals",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="format",
            field=models.CharField(
                blank=True,
                choices=[
                    ("round", "Round"),
                    ("final", "Final"),
                    ("groups", "Groups"),
                    ("knockout", "Knockout"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="groups",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_paused",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="kept_draws",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="place",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="tournament",
            name="qualify",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="tables",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="third_place",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="name",
            field=models.CharField(max_length=180),
        ),
        migrations.AlterField(
            model_name="round",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[("clock", "Minutes"), ("hands", "Hands"), ("deals", "Deals")],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="ending",
            field=models.CharField(
                choices=[("clock", "Minutes"), ("hands", "Hands"), ("deals", "Deals")], max_length=8
            ),
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=48)),
                ("games_to_win", models.PositiveSmallIntegerField()),
                ("games", models.JSONField(null=True)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("sheet", "Sheet"),
                            ("typed", "Typed"),
                            ("walkover", "Walkover"),
                            ("forfeit", "Forfeit"),
                        ],
                        default="sheet",
                        max_length=8,
                    ),
                ),
                ("is_restarted", models.BooleanField(default=False)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("is_called", models.BooleanField(default=False)),
                (
                    "away",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="play.session",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RunPython(mark_finals, flag_finals),
        migrations.RunPython(raise_versions, migrations.RunPython.noop),
    ]
