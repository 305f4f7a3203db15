import django.db.models.deletion
from django.db import migrations, models

import scorekeeper.play.models.sessions


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SavedPreset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("owner", models.CharField(max_length=32)),
                ("variant", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=40)),
                ("choices", models.JSONField()),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("owner", "variant", "name"), name="one_preset_per_name"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Session",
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
                    "recap_link",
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
                ("version", models.PositiveIntegerField(default=0)),
                ("title", models.CharField(blank=True, max_length=60)),
                ("variant", models.CharField(max_length=40)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("started_at", models.DateTimeField()),
                ("played_on", models.DateField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Open"),
                            ("clock", "Clock"),
                            ("hands", "Hands"),
                            ("score", "Score"),
                            ("round", "Round"),
                        ],
                        max_length=8,
                    ),
                ),
                ("ending_value", models.PositiveIntegerField(default=0)),
                ("rule_sets", models.JSONField(default=list)),
                ("rule_set", models.PositiveSmallIntegerField(default=0)),
                ("stake_cents", models.PositiveIntegerField(null=True)),
                ("currency", models.CharField(default="EUR", max_length=3)),
                ("coin_cents", models.PositiveSmallIntegerField(default=1)),
                ("cap_cents", models.PositiveIntegerField(null=True)),
                ("on_tab", models.BooleanField(default=False)),
                ("seats", models.JSONField(default=list)),
                ("dealer", models.CharField(max_length=8)),
                ("announced", models.JSONField(null=True)),
                ("totals", models.JSONField(default=dict)),
                ("row_count", models.PositiveIntegerField(default=0)),
                ("hands_played", models.PositiveIntegerField(default=0)),
                ("deals_moved", models.PositiveIntegerField(default=0)),
                ("carry", models.PositiveSmallIntegerField(default=1)),
                ("race", models.JSONField(default=list)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("keeper_link", models.F("watch_link")), _negated=True),
                        name="links_differ",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("stake_cents__gt", 0)), name="stake_is_positive"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("cap_cents__gt", 0)), name="cap_is_positive"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("coin_cents__gt", 0)), name="coin_is_positive"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("carry__range", (1, 64))), name="carry_in_range"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("ending__in", ["", "clock", "hands", "score", "round"])
                        ),
                        name="known_ending",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(max_length=12)),
                ("position", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("call", "Call"),
                            ("deal", "Deal"),
                            ("scores", "Scores"),
                            ("passed", "Passed"),
                            ("void", "Void"),
                            ("adjustment", "Adjustment"),
                        ],
                        max_length=10,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                ("played_at", models.DateTimeField(null=True)),
                ("added_in", models.PositiveIntegerField()),
                ("rule_set", models.PositiveSmallIntegerField()),
                ("seats", models.JSONField()),
                ("dealer", models.CharField(max_length=8)),
                ("out", models.JSONField()),
                ("sharers", models.JSONField()),
                ("payouts", models.JSONField()),
                ("reasons", models.JSONField()),
                ("multiplier", models.PositiveSmallIntegerField(default=1)),
                ("moved_deal", models.BooleanField()),
                ("carry_after", models.PositiveSmallIntegerField(default=1)),
                ("race_after", models.JSONField(default=list)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="play.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Cost",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(max_length=12)),
                ("label", models.CharField(blank=True, max_length=60)),
                ("payer", models.CharField(max_length=8)),
                ("cents", models.PositiveIntegerField()),
                ("sharers", models.JSONField()),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="costs",
                        to="play.session",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("topic", models.CharField(max_length=12)),
                ("uid", models.CharField(blank=True, max_length=12)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("restores", models.PositiveIntegerField(null=True)),
                ("key", models.CharField(blank=True, max_length=64)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("made_at", models.DateTimeField()),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="play.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Contract",
            fields=[
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="contract",
                        serialize=False,
                        to="play.hand",
                    ),
                ),
                ("caller", models.CharField(max_length=8)),
                ("partners", models.JSONField(default=list)),
                ("bid", models.PositiveSmallIntegerField(null=True)),
                ("bid_at_least", models.PositiveSmallIntegerField(null=True)),
                ("carichi", models.BooleanField(default=False)),
                ("in_monte", models.BooleanField(default=False)),
                ("card_rank", models.CharField(blank=True, max_length=8)),
                ("card_suit", models.CharField(blank=True, max_length=8)),
                ("multiplier", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("bid__range", (61, 120))), name="bid_in_range"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("bid_at_least__range", (61, 120))), name="band_in_range"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("bid__isnull", True), ("bid_at_least__isnull", True), _connector="OR"
                        ),
                        name="bid_or_band",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("carichi", False), ("card_rank", ""), _connector="OR"),
                        name="carichi_has_no_card",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("card_rank", ""), ("card_suit", "")),
                            models.Q(
                                (
                                    "card_rank__in",
                                    [
                                        "asso",
                                        "tre",
                                        "re",
                                        "cavallo",
                                        "fante",
                                        "sette",
                                        "sei",
                                        "cinque",
                                        "quattro",
                                        "due",
                                    ],
                                ),
                                ("card_suit__in", ["", "denari", "coppe", "spade", "bastoni"]),
                            ),
                            _connector="OR",
                        ),
                        name="known_card",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("multiplier__range", (1, 64))),
                        name="contract_multiplier",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="outcome",
                        serialize=False,
                        to="play.hand",
                    ),
                ),
                ("result", models.CharField(blank=True, max_length=4)),
                ("points", models.PositiveSmallIntegerField(null=True)),
                ("cappotto", models.BooleanField(default=False)),
                ("verdict", models.CharField(blank=True, max_length=4)),
                ("was_cappotto", models.BooleanField(default=False)),
                ("side_points", models.JSONField(null=True)),
                ("marriages", models.JSONField(default=list)),
                ("called_out", models.CharField(blank=True, max_length=8)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("points__isnull", True),
                            models.Q(
                                ("points__lte", 120),
                                models.Q(("points__in", [1, 119]), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="possible_pile",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("side_points__isnull", True),
                                ("verdict__in", ["won", "lost", "draw"]),
                            ),
                            models.Q(("side_points__isnull", False), ("verdict", "")),
                            _connector="OR",
                        ),
                        name="verdict_or_sides",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("result", ""), ("result", models.F("verdict")), _connector="OR"
                        ),
                        name="result_agrees",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=40)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="play.session",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("session", "number"), name="one_player_per_number"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="player_has_a_name"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(max_length=12)),
                ("payer", models.CharField(max_length=8)),
                ("payee", models.CharField(max_length=8)),
                ("cents", models.PositiveBigIntegerField()),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="play.session",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("session", "uid"), name="one_payment_per_uid"),
                    models.CheckConstraint(
                        condition=models.Q(("cents__gt", 0)), name="payment_is_positive"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("payer", models.F("payee")), _negated=True),
                        name="payment_has_two_people",
                    ),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["session", "added_in"], name="hands_by_version"),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(
                fields=("session", "position"), name="one_hand_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(fields=("session", "uid"), name="one_hand_per_uid"),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("position__gte", 1)), name="rows_count_from_one"
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("kind__in", ["call", "deal", "scores", "passed", "void", "adjustment"])
                ),
                name="known_kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("multiplier__range", (1, 64))), name="hand_multiplier"
            ),
        ),
        migrations.AddConstraint(
            model_name="cost",
            constraint=models.UniqueConstraint(fields=("session", "uid"), name="one_cost_per_uid"),
        ),
        migrations.AddConstraint(
            model_name="cost",
            constraint=models.CheckConstraint(
                condition=models.Q(("cents__gt", 0)), name="cost_is_positive"
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(
                fields=("session", "version"), name="one_change_per_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(
                fields=("session", "key"), name="one_change_per_key"
            ),
        ),
    ]
