from collections.abc import Collection

from django.db import models
from django.db.models import F, Q, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.models import Linked, ResultReceipt, new_link
from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.common.numbers import exact
from scorekeeper.drawing import TableSize
from scorekeeper.play.models import Ending, Session
from scorekeeper.ranking import Formula, Number, Tie
from scorekeeper.scoring import Variant, get_variant

from . import limits


def table_size(game: Variant) -> TableSize:
    return TableSize(game.in_hand or min(game.people), max(game.people))


class Tournament(Linked):
    title = models.CharField(max_length=limits.TITLE_LENGTH, blank=True)
    variant = models.CharField(max_length=40)
    rules = models.JSONField()
    planned_rounds = models.PositiveSmallIntegerField()  # before the final
    final = models.PositiveSmallIntegerField()  # how many play it, or 0
    ending = models.CharField(max_length=8, choices=Ending)
    length = models.PositiveSmallIntegerField()  # of a round, in what `ending` counts
    place_points = models.JSONField()
    place_ties = models.JSONField()
    fee_cents = models.PositiveIntegerField(null=True)
    currency = models.CharField(max_length=3)
    prizes = models.JSONField()  # per cent of the pot, from first place down

    seed = models.CharField(max_length=32, default=new_link)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    revision = models.PositiveIntegerField(default=0)  # counts the organiser's changes
    rounds_version = models.PositiveIntegerField(default=0)  # rises with each draw, start and close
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
        tables = Table.objects.filter(round__tournament=self)
        return self.revision + int(tables.aggregate(sum=Sum("session__version", default=0))["sum"])

    @classmethod
    def versions_of(cls, ids: Collection[int]) -> dict[int, int]:
        version = F("revision") + Sum("rounds__tables__session__version", default=0)
        wanted = cls.with_deleted.filter(pk__in=ids)
        return dict(wanted.annotate(sum=version).values_list("pk", "sum"))


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=NAME_LENGTH)
    has_paid = models.BooleanField(default=False)
    has_withdrawn = models.BooleanField(default=False)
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
    """Drawn, then started, then closed. It takes its length when it starts."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField(default=False)
    ending = models.CharField(max_length=8, choices=Ending, blank=True)
    length = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_round_per_number", fields=["tournament", "number"])
        ]

    def __str__(self) -> str:
        return _("The final") if self.is_final else _("Round %(number)d") % {"number": self.number}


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
