"""What an evening scores: as the JSON result of the session file, and as a readable sheet."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.formats import money, signed
from scorekeeper.play.evening import Evening, score_evening
from scorekeeper.play.settlement import settle_evening
from scorekeeper.play.wording.reasons import explain
from scorekeeper.scoring import Row, Table, add_up, rank
from scorekeeper.scoring.seating import DUMMIES, dummies_for


def columns_of(evening: Evening, rows: Sequence[Row], table: Table) -> list[str]:
    """Every player, and every dummy that had a seat."""
    fewest = min(len(each.seats) for each in (table, *(row.after for row in rows)))
    return [*evening.players, *dummies_for(table.variant, fewest)]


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
    return result


def readable_sheet(evening: Evening) -> str:
    rows, table = score_evening(evening)
    columns = columns_of(evening, rows, table)
    result = result_of(evening)
    totals, currency = result["totals"], evening.settings.terms.currency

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
        balance = result.get("balances", {}).get(name)
        amount = "" if balance is None else f"  {money(balance, currency, sign=True)}"
        lines.append(f"{place}. {name} {signed(totals[name])}{amount}")
    if result.get("transfers"):
        lines.append("")
    for transfer in result.get("transfers", ()):
        who = _("%(payer)s pays %(payee)s") % {"payer": transfer["from"], "payee": transfer["to"]}
        lines.append(f"{who} {money(transfer['cents'], currency)}")
    return "\n".join(lines)
