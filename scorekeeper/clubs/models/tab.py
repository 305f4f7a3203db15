"""What the tab stores."""

from django.db import models
from django.db.models import F, Q

from scorekeeper.common.models import new_link

from .. import limits
from .club import Club, Member


class TabPayment(models.Model):
    """Money that has changed hands. A removed one stays, so that a resend cannot revive it.

    The kitty stands where there is no `payer` or `payee`. With neither, it was spent on `label`.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="payments")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64, default=new_link)
    payer = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="payments_sent")
    payee = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="payments_received")
    label = models.CharField(max_length=limits.SPENDING_LABEL_LENGTH, blank=True)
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
        return self.label or f"{self.payer or 'The kitty'} pays {self.payee or 'the kitty'}"
