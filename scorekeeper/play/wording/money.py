"""A session's debts and costs, as a player would say them."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.debt_wording import debt_in_words
from scorekeeper.common.formats import before_name, money
from scorekeeper.settling import KITTY, Settlement, Transfer

from ..models import Session
from ..roster import Roster

Names = Mapping[str, str]


def household_of(session: Session, key: str) -> list[str]:
    """Those who settle as one with this player, the one who pays first."""
    return next((home for home in session.households if key in home), [key])


def open_transfers(settlement: Settlement, session: Session) -> list[Transfer]:
    """What is still to pay at this table. A club's tab takes over all of it."""
    return [] if session.on_tab else settlement.unpaid


def _my_debt(transfer: Transfer, *, pays: bool, with_others: bool) -> str:
    if transfer.payee == KITTY:
        if with_others:
            return _("You and %(others)s owe the kitty %(amount)s")
        return _("You owe the kitty %(amount)s")
    if transfer.payer == KITTY:
        return _("The kitty owes you %(amount)s")
    if with_others and pays:
        return _("You and %(others)s owe %(name)s %(amount)s")
    if with_others:
        return _("%(name)s owes you and %(others)s %(amount)s")
    return _("You owe %(name)s %(amount)s") if pays else _("%(name)s owes you %(amount)s")


def my_debts(settlement: Settlement, roster: Roster, key: str) -> list[str]:
    """A sentence for each open debt of this player, then to them. Empty when they are square."""
    session = roster.session
    home = household_of(session, key)
    others = roster.listed(member for member in home if member != key)
    mine = [t for t in open_transfers(settlement, session) if home[0] in (t.payer, t.payee)]
    lines = []
    for transfer in sorted(mine, key=lambda transfer: transfer.payer != home[0]):
        pays = transfer.payer == home[0]
        name = roster.names.get(transfer.payee if pays else transfer.payer, "")
        amount = money(transfer.remaining_cents, session.currency)
        text = _my_debt(transfer, pays=pays, with_others=bool(others))
        text = before_name(text, name if pays else others)
        lines.append(text % {"name": name, "others": others, "amount": amount})
    return lines


def open_debts(settlement: Settlement, roster: Roster) -> list[str]:
    """A sentence for everything that anybody has still to pay."""
    names, currency = roster.names, roster.session.currency
    return [
        debt_in_words(names.get(t.payer), names.get(t.payee), money(t.remaining_cents, currency))
        for t in open_transfers(settlement, roster.session)
    ]


def last_places_in_words(count: int) -> str:
    if count == 1:
        return _("whoever comes last")
    return ngettext("the last %(count)d", "the last %(count)d", count) % {"count": count}
