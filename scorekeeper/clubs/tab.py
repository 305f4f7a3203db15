"""The running tab: what finished evenings left unpaid, less the payments made on the tab."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import Sum
from django.utils import timezone

from scorekeeper import settling

from .matching import in_name_order
from .models import Club, Member, Seat

PAID_STAYS_LISTED = timedelta(hours=12)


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
class Line:
    """A debt as it was before tonight's payments, which keeps its place once it is paid."""

    row: str  # its id on the page
    payer: Member
    payee: Member
    transfer: settling.Transfer


@dataclass(frozen=True)
class Tab:
    currency: str
    accounts: list[TabAccount]
    lines: list[Line]

    @property
    def debts(self) -> list[Debt]:
        debts = (Debt(line.payer, line.payee, line.transfer.remaining_cents) for line in self.lines)
        return [debt for debt in debts if debt.cents]


def row_of(currency: object, payer_id: object, payee_id: object) -> str:
    return f"debt-{currency}-{payer_id}-{payee_id}"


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
    just_paid: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    tonight = timezone.now() - PAID_STAYS_LISTED
    for currency, payer, payee, cents, paid_at in club.payments.filter(removed=False).values_list(
        "currency", "payer", "payee", "cents", "paid_at"
    ):
        paid[currency].append(settling.Payment(_key(payer), _key(payee), cents))
        if paid_at >= tonight:
            just_paid[currency][_key(payer), _key(payee)] += cents
    members = {_key(member.pk): member for member in in_name_order(club.members.all())}
    return [
        _tab(currency, members, owed[currency], paid[currency], just_paid[currency])
        for currency in sorted({*owed, *paid})
    ]


def _key(member_id: int) -> str:
    # Keys break ties between plans. Padded, they sort alike in an imported copy of the club.
    return f"{member_id:020d}"


def _tab(
    currency: str,
    members: dict[str, Member],
    owed: Counter[str],
    payments: list[settling.Payment],
    just_paid: Counter[tuple[str, str]],
) -> Tab:
    sent: Counter[str] = Counter()
    received: Counter[str] = Counter()
    for payment in payments:
        sent[payment.payer] += payment.cents
        received[payment.payee] += payment.cents
    involved = [key for key in members if owed[key] or sent[key] or received[key]]
    transfers, _earlier = settling.plan_transfers({key: owed[key] for key in involved}, payments)
    lines = []
    for transfer in transfers:
        paid = min(transfer.paid_cents, just_paid[transfer.payer, transfer.payee])
        shown = replace(transfer, cents=transfer.remaining_cents + paid, paid_cents=paid)
        if shown.cents:
            payer, payee = members[transfer.payer], members[transfer.payee]
            lines.append(Line(row_of(currency, payer.pk, payee.pk), payer, payee, shown))
    accounts = [TabAccount(members[key], owed[key], sent[key], received[key]) for key in involved]
    return Tab(currency, accounts, lines)
