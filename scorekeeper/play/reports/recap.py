"""The evening in a few lines, for the group chat."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scorekeeper.common.formats import day, hand_count, money, signed

from ..roster import Roster
from ..settlement import settlement_of


@dataclass(frozen=True)
class RecapRow:
    place: int
    name: str
    points: str
    amount: str


@dataclass(frozen=True)
class Recap:
    title: str
    subtitle: str
    standings: list[RecapRow]
    transfers: list[tuple[str, str]]

    @property
    def summary(self) -> str:
        return " · ".join(f"{s.place}. {s.name} {s.points}" for s in self.standings)

    @property
    def text(self) -> str:
        lines = [self.title, self.subtitle, ""]
        for s in self.standings:
            lines.append(f"{s.place}. {s.name} {s.points}" + (f" ({s.amount})" if s.amount else ""))
        if self.transfers:
            lines += ["", *(f"{who}: {amount}" for who, amount in self.transfers)]
        return "\n".join(lines)


def recap_of(roster: Roster) -> Recap:
    session = roster.session
    settlement = settlement_of(session)

    def balance(key: str) -> str:
        if settlement is None:
            return ""
        return money(settlement.accounts[key].balance_cents, session.currency, sign=True)

    facts = [day(session.played_on), hand_count(session.hands_played)]
    return Recap(
        title=str(session),
        subtitle=" · ".join([session.game.name, *facts] if session.title else facts),
        standings=[
            RecapRow(p.place, p.person.name, signed(p.total), balance(p.person.key))
            for p in roster.ranking
        ],
        transfers=[
            (
                _("%(payer)s pays %(payee)s")
                % {"payer": roster[t.payer].name, "payee": roster[t.payee].name},
                money(t.remaining_cents, session.currency),
            )
            for t in (settlement.transfers if settlement and not session.on_tab else ())
            if t.remaining_cents
        ],
    )
