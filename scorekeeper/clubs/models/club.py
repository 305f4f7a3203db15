"""A club and its people."""

from django.db import models
from django.db.models import F, Q

from scorekeeper.common.models import Linked, ResultReceipt, WithTerms
from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.scoring import Variant, get_variant

from .. import limits


class Kind(models.TextChoices):
    """Every running account is a club's tab underneath."""

    CLUB = "club"
    GROUP = "group"  # friends who settle at the end, and never read the word "club"
    CHAIN = "chain"  # an evening and its rematches. Nobody is given its links.


class Status(models.TextChoices):
    MEMBER = "member"
    GUEST = "guest"  # on the tab, but not on the leaderboards
    RETIRED = "retired"  # on the leaderboards, but not offered a seat


class Club(Linked, WithTerms):
    kind = models.CharField(max_length=5, choices=Kind, default=Kind.CLUB)
    file_digest = models.CharField(max_length=64, blank=True, db_index=True)

    name = models.CharField(max_length=limits.CLUB_NAME_LENGTH)
    min_hands = models.PositiveIntegerField(default=0)

    # The defaults for a new session, together with the money terms.
    variant = models.CharField(max_length=40)
    rules = models.JSONField()
    kitty = models.BooleanField(default=False)

    version = models.PositiveIntegerField(default=0)  # rises when its boards or tab may differ
    settings_version = models.PositiveIntegerField(default=0)
    tab_version = models.PositiveIntegerField(default=0)  # the `number` of the latest payment
    ratings = models.JSONField(default=dict)  # [mu, sigma, hands] for each key of `rating.rate`

    # Set on an instance whose results are out of date because the database cannot be written.
    is_behind = False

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

    @property
    def is_informal(self) -> bool:
        """Whether nobody keeps its roster, so that its people are as its sheets have them."""
        return self.kind != Kind.CLUB

    @property
    def is_chain(self) -> bool:
        return self.kind == Kind.CHAIN

    @property
    def newcomer_status(self) -> Status:
        return Status.MEMBER if self.is_informal else Status.GUEST

    def note_change(self) -> None:
        """Makes open pages fetch themselves again. The club must be locked."""
        self.version += 1
        self.save(update_fields=["version"])


class ClubReceipt(ResultReceipt):
    club = models.ForeignKey(Club, models.CASCADE, related_name="receipts")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_receipt_per_key", fields=["club", "key"])]


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.CharField(max_length=NAME_LENGTH)
    spellings = models.JSONField(default=list)  # former names, the latest last
    status = models.CharField(max_length=8, choices=Status, default=Status.MEMBER)
    # The member who pays and collects for this one's household. It is null for that member.
    settles_through = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="settles_for"
    )
    payment_details = models.JSONField(default=dict)  # how they like to be paid
    distinct_from = models.ManyToManyField("self")  # those with a like name, who are other people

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

    @property
    def head_id(self) -> int:
        return self.settles_through_id or self.pk


class ImportAnswers(models.Model):
    """How the club's keepers have said that its spreadsheets are read. See `grid.Report`."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    answers = models.JSONField(default=list)  # pairs, the oldest first
