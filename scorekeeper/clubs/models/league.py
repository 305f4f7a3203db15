"""Seasons, jokers and bonuses. A night has no model: it is only a date."""

from decimal import Decimal

from django.db import models
from django.db.models import F, Q

from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.common.numbers import as_json_number, exact
from scorekeeper.ranking import Formula, Places, Tie

from .. import limits
from .club import Club, Member


def usual_board_ties() -> list[str]:
    return [tie.value for tie in Formula().board_ties]


class Season(models.Model):
    """A span of local dates, both ends included. Seasons may overlap."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    starts_on = models.DateField()
    ends_on = models.DateField()
    min_hands = models.PositiveIntegerField(default=0)
    place_points = models.JSONField(default=list)
    attendance_points = models.PositiveIntegerField(default=0)
    drop_worst = models.PositiveIntegerField(default=0)
    planned_nights = models.PositiveIntegerField(null=True)
    places = models.CharField(max_length=8, default=Places.TABLE.value)
    place_ties = models.JSONField(default=list)
    board_ties = models.JSONField(default=usual_board_ties)
    score_share = models.DecimalField(max_digits=9, decimal_places=6, default=Decimal(0))
    jokers = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-starts_on", "ends_on", "name"]
        constraints = [
            models.UniqueConstraint(name="one_season_per_name", fields=["club", "name"]),
            models.CheckConstraint(
                name="season_runs_forwards", condition=Q(starts_on__lte=F("ends_on"))
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_league(self) -> bool:
        """Whether it has a formula of its own. Any other season ranks by total."""
        return bool(self.place_points or self.attendance_points or self.score_share)

    @property
    def formula(self) -> Formula:
        return Formula(
            place_points=tuple(map(exact, self.place_points)),
            places=Places(self.places),
            place_ties=tuple(map(Tie, self.place_ties)),
            attendance_points=self.attendance_points,
            score_share=Decimal(self.score_share),
            jokers=self.jokers,
            drop_worst=self.drop_worst,
            planned_nights=self.planned_nights,
            board_ties=tuple(map(Tie, self.board_ties)),
        )

    @formula.setter
    def formula(self, formula: Formula) -> None:
        for name, value in vars(formula).items():
            setattr(self, name, list(value) if isinstance(value, tuple) else value)
        self.place_points = list(map(as_json_number, formula.place_points))


class Joker(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="jokers")
    night = models.DateField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="jokers")

    class Meta:
        ordering = ["night", "member_id"]
        constraints = [
            models.UniqueConstraint(name="one_joker_per_night", fields=["member", "night"])
        ]


class Bonus(models.Model):
    """Added to one person's score for a night. A penalty is a negative one."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="bonuses")
    night = models.DateField()
    member = models.ForeignKey(Member, models.RESTRICT, related_name="bonuses")
    points = models.DecimalField(max_digits=9, decimal_places=2)
    note = models.CharField(max_length=limits.BONUS_NOTE_LENGTH, blank=True)

    class Meta:
        ordering = ["night", "pk"]
