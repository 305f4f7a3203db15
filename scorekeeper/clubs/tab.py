"""The running tab: what finished evenings left unpaid, less the payments made on the tab."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Sum

from scorekeeper import settling

from .matching import in_name_order
from .models import Club, Member, Seat


@dataclass(frozen=True)
class TabAccount:
    """A positive amount is owed to the member."""

    member: Member
    evenings_cents: int
    sent_cents: int
    received_cents: int

    @property
    def remaining_cents(self) -> int:
        return self.evenings_cents + self.sent_cents - self.received_cents


@dataclass(frozen=True)
class Debt:
    payer: Member
    payee: Member
    cents: int  # still to pay


@dataclass(frozen=True)
class Tab:
    currency: str
    accounts: list[TabAccount]
    debts: list[Debt]


def has_money(club: Club) -> bool:
    return (
        club.stake_cents is not None
        or club.evenings.filter(currency__gt="").exists()
        or club.payments.filter(removed=False).exists()
    )


def tabs_of(club: Club) -> list[Tab]:
    """A tab for each currency in use. The club must be up to date."""
    owed: defaultdict[str, Counter[str]] = defaultdict(Counter)
    due = Seat.objects.filter(evening__club=club, evening__is_due=True)
    for currency, member_id, cents in due.values_list("evening__currency", "member").annotate(
        cents=Sum("owed_cents")
    ):
        owed[currency][_key(member_id)] = int(cents)
    paid: defaultdict[str, list[settling.Payment]] = defaultdict(list)
    for currency, payer, payee, cents in club.payments.filter(removed=False).values_list(
        "currency", "payer", "payee", "cents"
    ):
        paid[currency].append(settling.Payment(_key(payer), _key(payee), cents))
    members = {_key(member.pk): member for member in in_name_order(club.members.all())}
    return [
        _tab(currency, members, owed[currency], paid[currency])
        for currency in sorted({*owed, *paid})
    ]


def _key(member_id: int) -> str:
    # Keys break ties between plans. Padded, they sort alike in an imported copy of the club.
    return f"{member_id:020d}"


def _tab(
    currency: str, members: dict[str, Member], owed: Counter[str], payments: list[settling.Payment]
) -> Tab:
    sent: Counter[str] = Counter()
    received: Counter[str] = Counter()
    for payment in payments:
        sent[payment.payer] += payment.cents
        received[payment.payee] += payment.cents
    involved = [key for key in members if owed[key] or sent[key] or received[key]]
    transfers, _earlier = settling.plan_transfers({key: owed[key] for key in involved}, payments)
    return Tab(
        currency,
        [TabAccount(members[key], owed[key], sent[key], received[key]) for key in involved],
        [
            Debt(members[transfer.payer], members[transfer.payee], transfer.remaining_cents)
            for transfer in transfers
            if transfer.remaining_cents
        ],
    )
