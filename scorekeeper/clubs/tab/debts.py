"""Who pays whom on the tab, and what the kitty holds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from scorekeeper import settling
from scorekeeper.common.debt_wording import transfer_in_words
from scorekeeper.common.formats import joined
from scorekeeper.settling import KITTY

from ..models import Club, Member
from .accounts import Account, Ledger, Ledgers, ledgers_of

PAID_STAYS_LISTED = timedelta(hours=12)


@dataclass(frozen=True)
class Debt:
    """A line of the tab, where None is the kitty. It stays listed for a while after it is paid."""

    currency: str
    payer: Member | None
    payee: Member | None
    transfer: settling.Transfer  # as it was before tonight's payments
    also_for: str  # the others of either household

    @property
    def cents(self) -> int:
        return self.transfer.remaining_cents

    @property
    def sentence(self) -> str:
        return transfer_in_words(self.payer, self.payee)

    @property
    def row(self) -> str:
        return row_of(self.currency, *(who and who.pk for who in (self.payer, self.payee)))


@dataclass(frozen=True)
class Balances:
    accounts: list[Account]
    lines: list[Debt]

    @property
    def debts(self) -> list[Debt]:
        return [debt for debt in self.lines if debt.cents]


@dataclass(frozen=True)
class Kitty(Balances):
    spent_cents: int

    @property
    def is_used(self) -> bool:
        return bool(self.accounts or self.spent_cents)

    @property
    def at_tables_cents(self) -> int:
        return sum(account.at_tables_cents for account in self.accounts)

    @property
    def put_in_cents(self) -> int:
        return sum(account.sent_cents for account in self.accounts)

    @property
    def given_back_cents(self) -> int:
        return sum(account.received_cents for account in self.accounts)

    @property
    def held_cents(self) -> int:
        return self.at_tables_cents + self.put_in_cents - self.given_back_cents - self.spent_cents

    @property
    def awaited_cents(self) -> int:
        return sum(debt.cents for debt in self.debts if debt.payer)


@dataclass(frozen=True)
class Tab(Balances):
    """The tab in one currency. `accounts` and `lines` are between people, without the kitty."""

    currency: str
    kitty: Kitty

    @property
    def all_debts(self) -> list[Debt]:
        return self.debts + self.kitty.debts


def row_of(currency: object, payer_id: object, payee_id: object) -> str:
    """A debt's id on the page."""
    return f"debt-{currency}-{payer_id or 'kitty'}-{payee_id or 'kitty'}"


def has_money(club: Club) -> bool:
    return (
        club.stake_cents is not None
        or club.evenings.filter(currency__gt="").exists()
        or club.payments.filter(removed=False).exists()
    )


def tabs_of(club: Club) -> list[Tab]:
    """A tab for each currency in use. The club must be up to date."""
    return [_tab(currency, ledgers) for currency, ledgers in ledgers_of(club).items()]


def _tab(currency: str, ledgers: Ledgers) -> Tab:
    people, kitty = ledgers.people, ledgers.kitty
    kitty_lines = _lines(currency, kitty, _kitty_transfers(kitty))
    return Tab(
        people.accounts,
        _lines(currency, people, _planned(people)),
        currency,
        Kitty(kitty.accounts, kitty_lines, ledgers.spent_cents),
    )


def _key(ledger: Ledger, member_id: int | None) -> str:
    """The key, for `settling`, of the person who settles for this member."""
    # Keys break ties between plans. Padded, they sort alike in an imported copy of the club.
    return f"{ledger.members[member_id].head_id:020d}" if member_id else KITTY


def _planned(ledger: Ledger) -> Iterable[settling.Transfer]:
    before_payments = {_key(ledger, a.member.pk): 0 for a in ledger.accounts}
    for account in ledger.accounts:
        moved = account.sent_cents - account.received_cents
        before_payments[_key(ledger, account.member.pk)] += account.remaining_cents - moved
    payments = [
        settling.Payment(_key(ledger, paid.payer_id), _key(ledger, paid.payee_id), paid.cents)
        for paid in ledger.payments
    ]
    return settling.plan_transfers(before_payments, payments)[0]


def _kitty_transfers(ledger: Ledger) -> Iterable[settling.Transfer]:
    """Each household's transfer with the kitty. Its past payments count as paid on it."""
    moved = _moved(ledger)
    for account in ledger.accounts:
        if not account.member.settles_through_id:
            key, left = _key(ledger, account.member.pk), account.remaining_cents
            if left <= 0:
                yield settling.Transfer(key, KITTY, moved[key, KITTY] - left, moved[key, KITTY])
            if left >= 0:
                yield settling.Transfer(KITTY, key, moved[KITTY, key] + left, moved[KITTY, key])


def _moved(ledger: Ledger, *, only_tonight: bool = False) -> Counter[tuple[str, str]]:
    tonight = timezone.now() - PAID_STAYS_LISTED
    moved: Counter[tuple[str, str]] = Counter()
    for paid in ledger.payments:
        if paid.paid_at >= tonight or not only_tonight:
            moved[_key(ledger, paid.payer_id), _key(ledger, paid.payee_id)] += paid.cents
    return moved


def _lines(currency: str, ledger: Ledger, transfers: Iterable[settling.Transfer]) -> list[Debt]:
    just_paid = _moved(ledger, only_tonight=True)
    dependants = [member for member in ledger.members.values() if member.settles_through_id]
    lines = []
    for transfer in transfers:
        keys = (transfer.payer, transfer.payee)
        paid = min(transfer.paid_cents, just_paid[keys])
        if cents := transfer.remaining_cents + paid:
            payer, payee = (ledger.members[int(key)] if key else None for key in keys)
            others = joined(m.name for m in dependants if _key(ledger, m.pk) in keys)
            shown = settling.Transfer(*keys, cents, paid)
            lines.append(Debt(currency, payer, payee, shown, others))
    return lines
