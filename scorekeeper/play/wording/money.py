"""What somebody still has to pay or receive, as a player would say it."""

from django.utils.translation import gettext as _

from scorekeeper.common.formats import money
from scorekeeper.settling import Settlement

from ..roster import Roster


def my_debts(settlement: Settlement, roster: Roster, key: str) -> list[str]:
    """A sentence for each open debt of this player or to them. Empty when they are square."""
    lines = []
    for transfer in settlement.transfers:
        if not transfer.remaining_cents or key not in (transfer.payer, transfer.payee):
            continue
        pays = key == transfer.payer
        text = _("You owe %(name)s %(amount)s") if pays else _("%(name)s owes you %(amount)s")
        name = roster[transfer.payee if pays else transfer.payer].name
        amount = money(transfer.remaining_cents, roster.session.currency)
        lines.append(text % {"name": name, "amount": amount})
    return lines


def open_debts(settlement: Settlement, roster: Roster) -> list[str]:
    """A sentence for everything that anybody has still to pay."""
    return [
        _("%(payer)s owes %(payee)s %(amount)s")
        % {
            "payer": roster[transfer.payer].name,
            "payee": roster[transfer.payee].name,
            "amount": money(transfer.remaining_cents, roster.session.currency),
        }
        for transfer in settlement.transfers
        if transfer.remaining_cents
    ]
