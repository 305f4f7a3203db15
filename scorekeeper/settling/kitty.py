"""What goes into the kitty, and what it gives back after a correction."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from .records import KITTY, Payment, Transfer


def kitty_transfers(
    losses: Mapping[str, int], payments: Iterable[Payment], heads: Mapping[str, str]
) -> Iterator[Transfer]:
    """`heads` has, for everybody, the person through whom they settle."""
    owed: Counter[str] = Counter()
    for who, cents in losses.items():
        owed[heads[who]] += cents
    put_in: Counter[str] = Counter()
    taken_out: Counter[str] = Counter()
    for payment in payments:
        if payment.payee == KITTY:
            put_in[heads[payment.payer]] += payment.cents
        elif payment.payer == KITTY:
            taken_out[heads[payment.payee]] += payment.cents
    for who in heads:
        refund = max(put_in[who] - owed[who], 0)
        refunded = min(taken_out[who], refund)
        if due := owed[who] + taken_out[who] - refunded:
            yield Transfer(who, KITTY, due, put_in[who] - refund)
        if refund:
            yield Transfer(KITTY, who, refund, refunded)
