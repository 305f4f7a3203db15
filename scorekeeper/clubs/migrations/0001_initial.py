import datetime

import django.db.models.deletion
from django.db import migrations, models

import scorekeeper.play.models.sessions


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "keeper_link",
                    models.CharField(
                        default=scorekeeper.play.models.sessions.new_link,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "watch_link",
                    models.CharField(
                        default=scorekeeper.play.models.sessions.new_link,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "creation_key",
                    models.CharField(
                        default=scorekeeper.play.models.sessions.new_link,
                        max_length=64,
                        unique=True,
                    ),
                ),
                ("file_digest", models.CharField(blank=True, db_index=True, max_length=64)),
                ("name", models.CharField(max_length=60)),
                ("time_zone", models.CharField(max_length=64)),
                ("min_hands", models.PositiveIntegerField(default=0)),
                ("variant", models.CharField(max_length=40)),
                ("rules", models.JSONField()),
                ("stake_cents", models.PositiveIntegerField(null=True)),
                ("currency", models.CharField(default="EUR", max_length=3)),
                ("coin_cents", models.PositiveSmallIntegerField(default=1)),
                ("cap_cents", models.PositiveIntegerField(null=True)),
                ("settings_version", models.PositiveIntegerField(default=0)),
                ("payments_made", models.PositiveIntegerField(default=0)),
                ("ratings", models.JSONField(default=dict)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("keeper_link", models.F("watch_link")), _negated=True),
                        name="club_links_differ",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("stake_cents__gt", 0)), name="club_stake_is_positive"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ClubEvening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.IntegerField(default=-1)),
                ("link_digest", models.CharField(max_length=64)),
                ("played_on", models.DateField()),
                ("started_at", models.DateTimeField()),
                ("variant", models.CharField(max_length=40)),
                ("currency", models.CharField(blank=True, max_length=3)),
                ("is_due", models.BooleanField(default=False)),
                ("paid_elsewhere", models.BooleanField(default=False)),
                ("contests", models.JSONField(default=list)),
                ("ratings_before", models.JSONField(default=dict)),
                ("is_rated", models.BooleanField(default=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evenings",
                        to="clubs.club",
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="club_evening",
                        to="play.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("spellings", models.JSONField(default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[("member", "Member"), ("guest", "Guest"), ("retired", "Retired")],
                        default="member",
                        max_length=8,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("starts_on", models.DateField()),
                ("ends_on", models.DateField()),
                ("min_hands", models.PositiveIntegerField(default=0)),
                ("place_points", models.JSONField(default=list)),
                ("attendance_points", models.PositiveIntegerField(default=0)),
                ("drop_worst", models.PositiveIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "ordering": ["-starts_on", "ends_on", "name"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("player", models.CharField(max_length=8)),
                ("matched_as", models.CharField(max_length=40)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("points", models.BigIntegerField(default=0)),
                ("hands", models.PositiveIntegerField(default=0)),
                ("hands_won", models.PositiveIntegerField(default=0)),
                ("calls", models.PositiveIntegerField(default=0)),
                ("owed_cents", models.BigIntegerField(default=0)),
                ("best_hand", models.BigIntegerField(default=0)),
                ("best_bid", models.PositiveSmallIntegerField(default=0)),
                ("longest_run", models.PositiveIntegerField(default=0)),
                ("rates", models.JSONField(default=dict)),
                (
                    "evening",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="clubs.clubevening",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="clubs.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TabPayment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "key",
                    models.CharField(
                        default=scorekeeper.play.models.sessions.new_link, max_length=64
                    ),
                ),
                ("cents", models.PositiveBigIntegerField()),
                ("currency", models.CharField(max_length=3)),
                ("paid_at", models.DateTimeField()),
                ("removed", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="clubs.club",
                    ),
                ),
                (
                    "payee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="payments_received",
                        to="clubs.member",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="payments_sent",
                        to="clubs.member",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_on", models.DateField(default=datetime.date(1, 1, 1))),
                ("ends_on", models.DateField(default=datetime.date(9999, 12, 31))),
                ("sums", models.JSONField(default=dict)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="clubs.club",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="clubevening",
            index=models.Index(
                fields=["club", "played_on", "started_at"], name="evenings_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="clubevening",
            index=models.Index(fields=["club", "session", "version"], name="evenings_to_check"),
        ),
        migrations.AddIndex(
            model_name="clubevening",
            index=models.Index(fields=["club", "currency"], name="evenings_for_money"),
        ),
        migrations.AddIndex(
            model_name="clubevening",
            index=models.Index(
                condition=models.Q(("is_rated", False)),
                fields=["club", "played_on", "started_at"],
                name="evenings_to_rate",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("club", "name"), name="one_member_per_name"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="member_has_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["member", "guest", "retired"])),
                name="known_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("club", "name"), name="one_season_per_name"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(("starts_on__lte", models.F("ends_on"))),
                name="season_runs_forwards",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("evening", "player"), name="one_seat_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("evening", "member"), name="one_seat_per_member"
            ),
        ),
        migrations.AddConstraint(
            model_name="tabpayment",
            constraint=models.UniqueConstraint(
                fields=("club", "number"), name="one_tab_payment_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="tabpayment",
            constraint=models.UniqueConstraint(
                fields=("club", "key"), name="one_tab_payment_per_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="tabpayment",
            constraint=models.CheckConstraint(
                condition=models.Q(("cents__gt", 0)), name="tab_payment_is_positive"
            ),
        ),
        migrations.AddConstraint(
            model_name="tabpayment",
            constraint=models.CheckConstraint(
                condition=models.Q(("payer", models.F("payee")), _negated=True),
                name="tab_payment_has_two_people",
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("club", "starts_on", "ends_on"), name="one_tally_per_span"
            ),
        ),
    ]
