"""What the tab stores."""

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext as _

from scorekeeper.common.debt_wording import payment_in_words
from scorekeeper.common.formats import money

from .. import limits
from .club import Club, Member


class TabPayment(models.Model):
    """Money that has changed hands. A removed one is only marked as `removed`.

    A null `payer` or `payee` is the kitty. If both are null, the kitty spent the money on `label`.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="payments")
    number = models.PositiveIntegerField()
    payer = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="payments_sent")
    payee = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="payments_received")
    label = models.CharField(max_length=limits.SPENDING_LABEL_LENGTH, blank=True)
    cents = models.PositiveBigIntegerField()
    currency = models.CharField(max_length=3)
    paid_at = models.DateTimeField()
    removed = models.BooleanField(default=False)
    removed_at = models.DateTimeField(null=True)  # the tab offers Restore for a time after it

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_tab_payment_per_number", fields=["club", "number"]),
            models.CheckConstraint(name="tab_payment_is_positive", condition=Q(cents__gt=0)),
            models.CheckConstraint(
                name="tab_payment_has_two_people", condition=~Q(payer=F("payee"))
            ),
        ]

    def __str__(self) -> str:
        amount = money(self.cents, self.currency)
        if self.payer or self.payee:
            return payment_in_words(self.payer, self.payee, amount)
        return _("%(label)s: %(amount)s from the kitty") % {"label": self.label, "amount": amount}
