from collections.abc import Collection
from typing import Any

from django.db import models
from django.db.models import F, Q, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.models import Linked, ResultReceipt, new_link
from scorekeeper.common.numbers import exact
from scorekeeper.drawing import TableSize
from scorekeeper.play.models import Session
from scorekeeper.ranking import Formula, Number, Tie
from scorekeeper.scoring import Variant, get_variant

from . import limits


def table_size(game: Variant) -> TableSize:
    return TableSize(game.in_hand or min(game.people), max(game.people))


class Stage(models.TextChoices):
    ROUND = "round"  # of a calling game, at tables drawn by lot
    FINAL = "final"
    GROUPS = "groups"
    KNOCKOUT = "knockout"

    @property
    def has_matches(self) -> bool:
        return self in (Stage.GROUPS, Stage.KNOCKOUT)

    def title_at(self, number: int, table: object = None) -> str:
        titles = {
            Stage.FINAL: _("The final"),
            Stage.GROUPS: _("The groups"),
            Stage.KNOCKOUT: _("The knockout"),
        }
        in_round = filter(None, (_("Round %(number)d") % {"number": number}, table))
        return titles.get(self) or " · ".join(map(str, in_round))


class Length(models.TextChoices):
    """What the length of a round counts."""

    MINUTES = "clock"
    HANDS = "hands"
    DEALS = "deals"  # for each person, so that a larger table plays more hands


class Tournament(Linked):
    title = models.CharField(max_length=limits.TITLE_LENGTH, blank=True)
    variant = models.CharField(max_length=40)
    rules = models.JSONField()
    planned_rounds = models.PositiveSmallIntegerField()  # before the final
    final = models.PositiveSmallIntegerField()  # how many play it, or 0
    ending = models.CharField(max_length=8, choices=Length)
    length = models.PositiveSmallIntegerField()  # of a round, in what `ending` counts
    place_points = models.JSONField()
    place_ties = models.JSONField()
    fee_cents = models.PositiveIntegerField(null=True)
    currency = models.CharField(max_length=3)
    prizes = models.JSONField()  # from first place down: per cent of the pot, or a text
    starts_at = models.DateTimeField(null=True)
    place = models.CharField(max_length=limits.TITLE_LENGTH, blank=True)

    # For a game between fixed sides.
    format = models.CharField(max_length=8, choices=Stage, blank=True)  # the first stage
    groups = models.PositiveSmallIntegerField(null=True)
    qualify = models.PositiveSmallIntegerField(default=2)  # from each group
    third_place = models.BooleanField(default=False)
    tables = models.PositiveSmallIntegerField(null=True)  # None: as many as are needed
    is_paused = models.BooleanField(default=False)

    seed = models.CharField(max_length=32, default=new_link)
    # By a round's number, the draw that was dropped when the round before it was reopened.
    kept_draws = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    revision = models.PositiveIntegerField(default=0)  # counts the organiser's changes
    # The `version` at the last draw, start or close. A service raises it, and `write` then sets it.
    rounds_version = models.PositiveIntegerField(default=0)
    settings_version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="tournament_links_differ", condition=~Q(keeper_link=F("watch_link"))
            ),
        ]

    def __str__(self) -> str:
        return self.title or _("Tournament")

    @property
    def game(self) -> Variant:
        return get_variant(self.variant)

    @property
    def has_sides(self) -> bool:
        return bool(self.format)

    @property
    def stages(self) -> list[Stage]:
        """One for each round, in order."""
        if not self.has_sides:
            return [Stage.ROUND] * self.planned_rounds + [Stage.FINAL] * bool(self.final)
        if self.format == Stage.GROUPS:
            return [Stage.GROUPS] + [Stage.KNOCKOUT] * bool(self.qualify)
        return [Stage.KNOCKOUT]

    @property
    def games_to_win(self) -> int:
        return int(self.rules["games_to_win"])

    @property
    def prize_texts(self) -> list[tuple[int, str]]:
        """Each with its place."""
        return [each for each in enumerate(self.prizes, start=1) if isinstance(each[1], str)]

    @property
    def table_size(self) -> TableSize:
        return table_size(self.game)

    @property
    def formula(self) -> Formula:
        points, ties = map(exact, self.place_points), map(Tie, self.place_ties)
        return Formula(place_points=tuple(points), place_ties=tuple(ties))

    @property
    def version(self) -> int:
        """Rises with every change, also in a session.

        It is a sum, so that no hand locks this row.
        """
        sheets = self.matches if self.has_sides else Table.objects.filter(round__tournament=self)
        return self.revision + int(sheets.aggregate(sum=Sum("session__version", default=0))["sum"])

    @classmethod
    def versions_of(cls, ids: Collection[int]) -> dict[int, int]:
        # It has tables or matches and never both, so the two joins do not multiply.
        sheets = (f"{kind}__session__version" for kind in ("rounds__tables", "matches"))
        version = sum((Sum(each, default=0) for each in sheets), F("revision"))
        wanted = cls.with_deleted.filter(pk__in=ids)
        return dict(wanted.annotate(sum=version).values_list("pk", "sum"))


class Entrant(models.Model):
    """A person, or a side with its `players`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=limits.SIDE_NAME_LENGTH)
    players = models.JSONField(default=list)
    has_paid = models.BooleanField(default=False)
    has_withdrawn = models.BooleanField(default=False)
    never_came = models.BooleanField(default=False)  # then withdrawn too, and without results
    excused_from = models.PositiveSmallIntegerField(null=True)  # a round's number

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_entrant_per_name", fields=["tournament", "name"])
        ]

    def __str__(self) -> str:
        return self.name


class Penalty(models.Model):
    """It belongs to the entrant and not to a round, so drawing again cannot delete it."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    points = models.DecimalField(max_digits=7, decimal_places=2)
    note = models.CharField(max_length=limits.NOTE_LENGTH, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(name="penalty_costs", condition=Q(points__gt=0))]

    @property
    def cost(self) -> Number:
        return -exact(self.points)


class Round(models.Model):
    """One stage: drawn, then started, then closed. It takes its length when it starts."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.ROUND)
    # The groups, or a knockout's first pairs with None for a bye. After groups, a pair holds
    # places such as "A1" and not entrants' ids, so that it follows a corrected result.
    draw = models.JSONField(default=list)
    tie_order = models.JSONField(default=list)  # entrants, as the organiser has settled their ties
    ending = models.CharField(max_length=8, choices=Length, blank=True)
    length = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_round_per_number", fields=["tournament", "number"])
        ]

    def __str__(self) -> str:
        return Stage(self.stage).title_at(self.number)


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    session = models.OneToOneField(Session, models.PROTECT, null=True, related_name="+")
    # Totals by player's key. If there are any, they count in place of the sheet.
    paper = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_table_per_number", fields=["round", "number"])
        ]

    def __str__(self) -> str:
        return _("Table %(number)d") % {"number": self.number}


class Match(models.Model):
    """What two sides did at one `key` of a stage. It counts only while they are due to meet there.

    So a correction deletes nothing, and taking it back brings the later results back too.
    """

    class Source(models.TextChoices):
        SHEET = "sheet"
        TYPED = "typed"
        WALKOVER = "walkover"
        FORFEIT = "forfeit"  # the loser had withdrawn

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    key = models.CharField(max_length=48)
    home = models.ForeignKey(Entrant, models.CASCADE, related_name="+")  # the sheet's first seat
    away = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    games_to_win = models.PositiveSmallIntegerField()
    games: "models.JSONField[Any, Any]" = models.JSONField(null=True)  # home's, then away's
    source = models.CharField(max_length=8, choices=Source, default=Source.SHEET)
    is_restarted = models.BooleanField(default=False)  # another row has taken its place
    table = models.PositiveSmallIntegerField(null=True)  # the last that it was called to
    is_called = models.BooleanField(default=False)
    session = models.OneToOneField(Session, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]


class UndoneTable(models.Model):
    """The withdrawn sheet of a table whose start was undone. The next start gives its successor."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="undone_tables")
    round_number = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    session = models.OneToOneField(Session, models.PROTECT, related_name="+")


class Seat(models.Model):
    """`number` is the player's on the sheet. A player there who has no seat is a stand-in."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    # The sheet's changes that took an entrant who never came out of its hands.
    removals = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_seat_per_round", fields=["round", "entrant"]),
            models.UniqueConstraint(name="one_entrant_per_seat", fields=["table", "number"]),
        ]


class Card(models.Model):
    """The printed link for a table number. It stays the same in every round."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="cards")
    number = models.PositiveSmallIntegerField()
    link = models.CharField(max_length=32, unique=True, default=new_link)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_card_per_number", fields=["tournament", "number"])
        ]

    def __str__(self) -> str:
        return _("Table %(number)d") % {"number": self.number}


class TournamentReceipt(ResultReceipt):
    """Its `result` is the number of the latest round, or None after the end."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="receipts")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_write_per_key", fields=["tournament", "key"])
        ]
