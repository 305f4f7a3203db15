"""Whether the tab has cleared one evening. Payments go to the oldest debts first."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import F

from ..models import ClubEvening
from .accounts import Ledger, due_seats, ledgers_of

Amounts = Iterable[tuple[int, int, int]]  # an evening's id, a member's id, and cents


def is_cleared(evening: ClubEvening) -> bool:
    """Whether later evenings account for all that this one's people still owe, or are owed."""
    ledgers = ledgers_of(evening.club).get(evening.currency)
    if ledgers is None:
        return False
    seats = (
        due_seats(evening.club)
        .filter(evening__in=evening.and_later(), evening__currency=evening.currency)
        .annotate(kitty=F("kitty_paid_cents") - F("kitty_cents"))
        .exclude(own_cents=0, kitty=0)
        .values_list("evening", "member", "settles_through", "own_cents", "kitty")
    )
    people, kitty = [], []
    for evening_id, member_id, head_id, own_cents, kitty_cents in seats:
        people.append((evening_id, head_id or member_id, own_cents))
        kitty.append((evening_id, head_id or member_id, kitty_cents))
    return _clears(ledgers.people, people, evening.pk) and _clears(ledgers.kitty, kitty, evening.pk)


def _clears(ledger: Ledger, amounts: Amounts, evening_id: int) -> bool:
    pooled: Counter[tuple[int, int]] = Counter()
    for each, member_id, cents in amounts:
        pooled[each, ledger.members[member_id].head_id] += cents
    signs = {head: 1 if c > 0 else -1 for (e, head), c in pooled.items() if e == evening_id and c}
    later: Counter[int] = Counter()
    for (each, head), cents in pooled.items():
        if each != evening_id and head in signs:
            later[head] += max(signs[head] * cents, 0)
    return all(sign * ledger[head].remaining_cents <= later[head] for head, sign in signs.items())
