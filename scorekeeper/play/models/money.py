from django.db import models
from django.db.models import F, Q

from .. import limits
from .sessions import Session


class Cost(models.Model):
    """Something that one person paid for and several share."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="costs")
    uid = models.CharField(max_length=12)
    label = models.CharField(max_length=limits.TITLE_LENGTH, blank=True)
    payer = models.CharField(max_length=8)
    cents = models.PositiveIntegerField()
    sharers = models.JSONField()
    losers = models.PositiveSmallIntegerField(null=True)  # how many last places share it instead

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_cost_per_uid", fields=["session", "uid"]),
            models.CheckConstraint(name="cost_is_positive", condition=Q(cents__gt=0)),
        ]


class Payment(models.Model):
    """Money that has changed hands. Its payer or payee may be `settling.KITTY`."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="payments")
    uid = models.CharField(max_length=12)
    payer = models.CharField(max_length=8)
    payee = models.CharField(max_length=8)
    cents = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_payment_per_uid", fields=["session", "uid"]),
            models.CheckConstraint(name="payment_is_positive", condition=Q(cents__gt=0)),
            models.CheckConstraint(name="payment_has_two_people", condition=~Q(payer=F("payee"))),
        ]
