from decimal import Decimal

import django.db.models.deletion
from django.db import migrations, models

import scorekeeper.clubs.models.league
import scorekeeper.common.models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_settle_some_evenings_again"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="imported_as",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="is_result",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="key",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="may_join",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="clubevening",
            name="sheet_date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="board_ties",
            field=models.JSONField(default=scorekeeper.clubs.models.league.usual_board_ties),
        ),
        migrations.AddField(
            model_name="season",
            name="jokers",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="season",
            name="place_ties",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="season",
            name="places",
            field=models.CharField(default="table", max_length=8),
        ),
        migrations.AddField(
            model_name="season",
            name="planned_nights",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="score_share",
            field=models.DecimalField(decimal_places=6, default=Decimal("0"), max_digits=9),
        ),
        migrations.AddField(
            model_name="seat",
            name="as_partner",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Bonus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("night", models.DateField()),
                ("points", models.DecimalField(decimal_places=2, max_digits=9)),
                ("note", models.CharField(blank=True, max_length=60)),
                (
                    "key",
                    models.CharField(default=scorekeeper.common.models.new_link, max_length=64),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bonuses",
                        to="clubs.club",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="bonuses",
                        to="clubs.member",
                    ),
                ),
            ],
            options={
                "ordering": ["night", "pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("club", "key"), name="one_bonus_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Joker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("night", models.DateField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jokers",
                        to="clubs.club",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jokers",
                        to="clubs.member",
                    ),
                ),
            ],
            options={
                "ordering": ["night", "member_id"],
                "constraints": [
                    models.UniqueConstraint(fields=("member", "night"), name="one_joker_per_night")
                ],
            },
        ),
    ]
