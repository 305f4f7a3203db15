"""What a club stores. Only `clubs.services` and `clubs.results` write to these tables."""

from django.db import models
from django.db.models import F, Q

from scorekeeper.common.models import Linked, WithTerms, new_link
from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.play.models import Session
from scorekeeper.scoring import Variant, get_variant

from . import limits

NEVER_SUMMARISED = -1
ORDER_PLAYED = ("played_on", "started_at", "pk")


class Club(Linked, WithTerms):
    file_digest = models.CharField(max_length=64, blank=True, db_index=True)

    name = models.CharField(max_length=limits.CLUB_NAME_LENGTH)
    min_hands = models.PositiveIntegerField(default=0)

    # What a new evening starts with, beside the money terms.
    variant = models.CharField(max_length=40)
    rules = models.JSONField()

    settings_version = models.PositiveIntegerField(default=0)
    payments_made = models.PositiveIntegerField(default=0)
    ratings = models.JSONField(default=dict)  # [mu, sigma, hands] for each key of `rating.rate`

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="club_links_differ", condition=~Q(keeper_link=F("watch_link"))
            ),
            models.CheckConstraint(name="club_stake_is_positive", condition=Q(stake_cents__gt=0)),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> Variant:
        return get_variant(self.variant)


class Status(models.TextChoices):
    MEMBER = "member"
    GUEST = "guest"  # on the tab, but not on the leaderboards
    RETIRED = "retired"  # on the leaderboards, but not offered a seat


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.CharField(max_length=NAME_LENGTH)
    spellings = models.JSONField(default=list)  # former names, the latest last
    status = models.CharField(max_length=8, choices=Status, default=Status.MEMBER)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_member_per_name", fields=["club", "name"]),
            models.CheckConstraint(name="member_has_a_name", condition=~Q(name="")),
            models.CheckConstraint(name="known_status", condition=Q(status__in=Status.values)),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.status == Status.GUEST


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
    def ranks_by_place(self) -> bool:
        return bool(self.place_points or self.attendance_points)


class ClubEvening(models.Model):
    """A session in a club, and what it held at `version`.

    It outlives a deleted session until the next refresh has taken its results back out.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings")
    session = models.OneToOneField(Session, models.SET_NULL, null=True, related_name="club_evening")
    version = models.IntegerField(default=NEVER_SUMMARISED)
    # Of the session's keeper's link on joining: a club must not undo that link's replacement.
    link_digest = models.CharField(max_length=64)
    played_on = models.DateField()
    started_at = models.DateTimeField()
    variant = models.CharField(max_length=40)

    currency = models.CharField(max_length=3, blank=True)  # empty without a stake
    is_due = models.BooleanField(default=False)  # whether its unpaid amounts count on the tab
    paid_elsewhere = models.BooleanField(default=False)  # on the tab of a club since deleted

    contests = models.JSONField(default=list)
    ratings_before = models.JSONField(default=dict)  # of those whom it moved; None for a newcomer
    is_rated = models.BooleanField(default=True)  # False while `Club.ratings` lacks its contests

    class Meta:
        indexes = [
            models.Index(name="evenings_in_order", fields=["club", "played_on", "started_at"]),
            models.Index(name="evenings_to_check", fields=["club", "session", "version"]),
            models.Index(name="evenings_for_money", fields=["club", "currency"]),
            models.Index(
                name="evenings_to_rate",
                fields=["club", "played_on", "started_at"],
                condition=Q(is_rated=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.played_on}: {self.variant}"

    @property
    def game(self) -> Variant:
        return get_variant(self.variant)


class Seat(models.Model):
    """Which member a session's player is, and how they did that evening."""

    evening = models.ForeignKey(ClubEvening, models.CASCADE, related_name="seats")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="seats")
    player = models.CharField(max_length=8)
    matched_as = models.CharField(max_length=NAME_LENGTH)

    place = models.PositiveSmallIntegerField(null=True)  # None until a hand has been played
    points = models.BigIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    hands_won = models.PositiveIntegerField(default=0)
    calls = models.PositiveIntegerField(default=0)
    owed_cents = models.BigIntegerField(default=0)  # positive when owed to them
    best_hand = models.BigIntegerField(default=0)
    best_bid = models.PositiveSmallIntegerField(default=0)
    longest_run = models.PositiveIntegerField(default=0)
    rates = models.JSONField(default=dict)  # see `figures.Figures.rates`

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_seat_per_player", fields=["evening", "player"]),
            models.UniqueConstraint(name="one_seat_per_member", fields=["evening", "member"]),
        ]

    def __str__(self) -> str:
        return self.matched_as


class TabPayment(models.Model):
    """Money that has changed hands. A removed one stays, so that a resend cannot revive it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="payments")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64, default=new_link)
    payer = models.ForeignKey(Member, models.RESTRICT, related_name="payments_sent")
    payee = models.ForeignKey(Member, models.RESTRICT, related_name="payments_received")
    cents = models.PositiveBigIntegerField()
    currency = models.CharField(max_length=3)
    paid_at = models.DateTimeField()
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_tab_payment_per_number", fields=["club", "number"]),
            models.UniqueConstraint(name="one_tab_payment_per_key", fields=["club", "key"]),
            models.CheckConstraint(name="tab_payment_is_positive", condition=Q(cents__gt=0)),
            models.CheckConstraint(
                name="tab_payment_has_two_people", condition=~Q(payer=F("payee"))
            ),
        ]

    def __str__(self) -> str:
        return f"{self.payer} pays {self.payee}"
