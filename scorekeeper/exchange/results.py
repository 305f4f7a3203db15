"""What an evening scores: as the JSON result of the session file, and as a readable sheet."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.formats import money, signed
from scorekeeper.play.evening import Evening, score_evening
from scorekeeper.play.settlement import settle_evening
from scorekeeper.play.wording.money import transfer_in_words
from scorekeeper.play.wording.reasons import explain
from scorekeeper.scoring import Row, Table, add_up, rank
from scorekeeper.scoring.seating import DUMMIES, dummies_for
from scorekeeper.settling import Settlement


def columns_of(evening: Evening, rows: Sequence[Row], table: Table) -> list[str]:
    """Every player, and every dummy that had a seat."""
    fewest = min(len(each.seats) for each in (table, *(row.after for row in rows)))
    return [*evening.players, *dummies_for(table.variant, fewest)]


def kitty_result(settlement: Settlement, *, has_kitty: bool) -> dict[str, dict[str, int]]:
    """What each loser owes the kitty, and what has been put in. Each only where it applies."""
    accounts = settlement.accounts.items()
    result = {}
    if has_kitty:
        result["to_kitty"] = {who: a.kitty_cents for who, a in accounts if a.kitty_cents}
    if paid := {who: a.kitty_paid_cents for who, a in accounts if a.kitty_paid_cents}:
        result["paid_to_kitty"] = paid
    return result


def result_of(evening: Evening) -> dict[str, Any]:
    rows, table = score_evening(evening)
    nothing = dict.fromkeys(columns_of(evening, rows, table), 0)
    result: dict[str, Any] = {
        "hands": [{"payouts": nothing | dict(row.payouts)} for row in rows],
        "totals": nothing | add_up(row.payouts for row in rows),
    }
    if (settlement := settle_evening(evening, rows)) is not None:
        result["balances"] = {name: a.balance_cents for name, a in settlement.accounts.items()}
        result["transfers"] = [
            {"from": transfer.payer, "to": transfer.payee, "cents": transfer.remaining_cents}
            for transfer in settlement.transfers
            if transfer.remaining_cents
        ]
        result |= kitty_result(settlement, has_kitty=evening.settings.kitty)
    return result


def readable_sheet(evening: Evening) -> str:
    rows, table = score_evening(evening)
    columns = columns_of(evening, rows, table)
    totals = dict.fromkeys(columns, 0) | add_up(row.payouts for row in rows)
    settlement = settle_evening(evening, rows) or Settlement({}, (), ())
    currency = evening.settings.terms.currency

    grid = [["", *columns, ""]]
    for number, (written, row) in enumerate(zip(evening.rows, rows, strict=True), start=1):
        cells = [signed(row.payouts[name]) if name in row.payouts else "·" for name in columns]
        remark = explain(row.reasons) + (f" ({written.note})" if written.note else "")
        grid.append([str(number), *cells, remark])
    grid.append([_("Total"), *(signed(totals[name]) for name in columns), ""])
    widths = [max(len(line[index]) for line in grid) for index in range(len(columns) + 1)]
    lines = [evening.settings.title or table.variant.name, ""]
    lines += ["  ".join([*map(str.rjust, line, widths), line[-1]]).rstrip() for line in grid]

    lines.append("")
    for place, name in rank({name: totals[name] for name in columns if name not in DUMMIES}):
        account = settlement.accounts.get(name)
        amount = f"  {money(account.net_cents, currency, sign=True)}" if account else ""
        lines.append(f"{place}. {name} {signed(totals[name])}{amount}")
    names = {name: name for name in evening.players}
    if debts := [
        f"{transfer_in_words(t.payer, t.payee, names)} {money(t.remaining_cents, currency)}"
        for t in (*settlement.transfers, *settlement.kitty_transfers)
        if t.remaining_cents
    ]:
        lines += ["", *debts]
    return "\n".join(lines)
