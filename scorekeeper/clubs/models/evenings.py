"""A club's evenings, and how each person did in them."""

from django.db import models
from django.db.models import Q

from scorekeeper.common.idempotency import digest
from scorekeeper.common.models import Deletable
from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.play.models import Session
from scorekeeper.scoring import Variant, get_variant
from scorekeeper.tournaments.limits import TITLE_LENGTH
from scorekeeper.tournaments.models import Tournament

from .club import Club, Member

NEVER_SUMMARISED = -1
ORDER_PLAYED = ("played_on", "started_at", "pk")
COVERED = Q(session__on_tab=True, paid_elsewhere=False)  # by payments on this tab


def link_digest(session: Session) -> str:
    return digest("club", session.keeper_link)


class Draw(models.Model):
    """Tables drawn together."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="draws")


class ClubEvening(Deletable):
    """A club's record of one session, as it was at `version`, or of one result.

    A result has only seats and no session, and `version` counts the changes to those seats. A
    tournament is a result whose places come from its standings, not from the points.

    It is marked as deleted, and has no seats, while its session is in the trash or withdrawn. If it
    loses its session, it stays until the next refresh has removed its figures.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings")
    session = models.OneToOneField(Session, models.SET_NULL, null=True, related_name="club_evening")
    version = models.IntegerField(default=NEVER_SUMMARISED)
    # A digest of the session's keeper's link when it joined. If that link is replaced, the club
    # loses its right to write to the session.
    link_digest = models.CharField(max_length=64)
    is_result = models.BooleanField(default=False)
    imported_as = models.DateField(null=True)  # its date in the spreadsheet that it came from
    # The same for all the evenings of one spreadsheet. Empty if that is not known.
    imported_from = models.CharField(max_length=16, blank=True)
    draw = models.ForeignKey(Draw, models.SET_NULL, null=True, related_name="tables")
    table_number = models.PositiveSmallIntegerField(null=True)  # given by its draw

    is_tournament = models.BooleanField(default=False)
    # None once it is deleted for good, and for one that came in a club file.
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    tournament_version = models.IntegerField(default=NEVER_SUMMARISED)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)  # the tournament's

    played_on = models.DateField()  # its night
    sheet_date = models.DateField(null=True)  # the session's date; a change moves the evening
    may_join = models.BooleanField(default=False)  # it started after midnight: see `join_nights`
    started_at = models.DateTimeField()
    variant = models.CharField(max_length=40)

    currency = models.CharField(max_length=3, blank=True)  # empty without a stake or a cost
    terms = models.JSONField(default=dict)  # a result's `MoneyTerms` and `kitty`, if it has a stake
    paid_elsewhere = models.BooleanField(default=False)  # settled before it joined this club

    former_seats = models.JSONField(default=list)  # while it is deleted: see results/hiding.py

    contests = models.JSONField(default=list)
    ratings_before = models.JSONField(default=dict)  # to undo its rating; None for a newcomer
    is_rated = models.BooleanField(default=True)  # False while `Club.ratings` lacks its contests

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_evening_per_tournament", fields=["club", "tournament"]
            )
        ]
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

    @property
    def game(self) -> Variant:
        return get_variant(self.variant)

    @property
    def is_on_tab(self) -> bool:
        return bool(self.currency) and not self.paid_elsewhere

    def and_later(self) -> models.QuerySet["ClubEvening"]:
        """This evening, and those of its club that follow it in `ORDER_PLAYED`."""
        later = Q(started_at__gt=self.started_at) | Q(started_at=self.started_at, pk__gte=self.pk)
        evenings = ClubEvening.objects.filter(club=self.club_id, played_on__gte=self.played_on)
        return evenings.filter(Q(played_on__gt=self.played_on) | later)


class Seat(models.Model):
    """Which member a session's player is, and how they did that evening."""

    evening = models.ForeignKey(ClubEvening, models.CASCADE, related_name="seats")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="seats")
    player = models.CharField(max_length=20)  # a player's key, or "e" and an entrant's id
    matched_as = models.CharField(max_length=NAME_LENGTH)

    place = models.PositiveSmallIntegerField(null=True)  # None until they have played a hand
    points = models.BigIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    hands_won = models.PositiveIntegerField(default=0)
    calls = models.PositiveIntegerField(default=0)
    as_partner = models.PositiveIntegerField(default=0)
    best_hand = models.BigIntegerField(default=0)
    best_bid = models.PositiveSmallIntegerField(default=0)
    longest_run = models.PositiveIntegerField(default=0)
    rates = models.JSONField(default=dict)  # see `figures.Figures.rates`

    # What the evening left unpaid between people, positive when owed to this member. `own_cents` is
    # their own amount. `owed_cents` puts a household's total with the one it `settles_through`.
    own_cents = models.BigIntegerField(default=0)
    owed_cents = models.BigIntegerField(default=0)
    settles_through = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    kitty_cents = models.BigIntegerField(default=0)  # what they lost to the kitty
    kitty_paid_cents = models.BigIntegerField(default=0)  # paid on the session's own page

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_seat_per_player", fields=["evening", "player"]),
            models.UniqueConstraint(name="one_seat_per_member", fields=["evening", "member"]),
        ]
