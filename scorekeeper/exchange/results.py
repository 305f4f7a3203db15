"""A session's scores, as JSON and as text for a terminal."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.debt_wording import transfer_in_words
from scorekeeper.common.formats import money, signed
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.play.roster import place_label, standings
from scorekeeper.play.session_data import SessionData, Settings, score_session_data
from scorekeeper.play.settlement import settle_session_data
from scorekeeper.play.wording.reasons import explain
from scorekeeper.scoring import Row, Table, add_up
from scorekeeper.scoring.seating import DUMMIES, dummies_for
from scorekeeper.settling import Round, Settlement, Terms, settle, unit_of

from .grid import Grid
from .grid_sessions import people_of, title_of, with_dummies_spelled


def columns_of(data: SessionData, rows: Sequence[Row], table: Table) -> list[str]:
    """Every player, and every dummy that had a seat."""
    fewest = min(len(each.seats) for each in (table, *(row.after for row in rows)))
    return [*data.players, *dummies_for(table.variant, fewest)]


def settlement_as_json(
    settlement: Settlement, *, has_kitty: bool, name_of: Callable[[str], str] = str
) -> dict[str, Any]:
    """For `score --json` and the API. The kitty's fields are there only where they apply."""
    accounts = {name_of(who): account for who, account in settlement.accounts.items()}
    result: dict[str, Any] = {
        "balances": {name: account.balance_cents for name, account in accounts.items()},
        "transfers": [
            {"from": name_of(each.payer), "to": name_of(each.payee), "cents": each.remaining_cents}
            for each in settlement.transfers
            if each.remaining_cents
        ],
    }
    if has_kitty:
        result["to_kitty"] = {name: a.kitty_cents for name, a in accounts.items() if a.kitty_cents}
    if paid := {name: a.kitty_paid_cents for name, a in accounts.items() if a.kitty_paid_cents}:
        result["paid_to_kitty"] = paid
    return result


def sides_as_json(table: Table, name_of: Callable[[str], str] = str) -> list[dict[str, Any]]:
    """For `score --json` and the API: how the game and the match stand."""
    race = table.race_points or (0,) * len(table.sides)
    return [
        {"players": [*map(name_of, side)], "points": points, "games": games}
        for side, points, games in zip(table.sides, race, table.games_won, strict=True)
    ]


def _unfinished(table: Table) -> Iterator[str]:
    for text, counts in (
        (_("Games in the unfinished match: %(score)s"), table.games_won),
        (_("Points in the unfinished game: %(score)s"), table.race_points),
    ):
        if any(counts):
            sides = zip(table.sides, counts, strict=True)
            yield text % {"score": " – ".join(f"{', '.join(side)} {n}" for side, n in sides)}


@dataclass(frozen=True)
class ScoredSession:
    """A session's payouts and money. Each of `lines` is a label, the payouts and a remark."""

    title: str
    columns: Sequence[str]
    lines: Sequence[tuple[str, Mapping[str, int], str]]
    settlement: Settlement | None
    settings: Settings
    played: Collection[str]
    table: Table | None = None  # after the last row

    @property
    def totals(self) -> dict[str, int]:
        return dict.fromkeys(self.columns, 0) | add_up(line[1] for line in self.lines)

    def as_json(self) -> dict[str, Any]:
        nothing = dict.fromkeys(self.columns, 0)
        result: dict[str, Any] = {
            "hands": [{"payouts": nothing | dict(line[1])} for line in self.lines],
            "totals": self.totals,
        }
        if self.table and any((*self.table.games_won, *self.table.race_points)):
            result["sides"] = sides_as_json(self.table)
        if self.settlement is not None:
            result |= settlement_as_json(self.settlement, has_kitty=self.settings.kitty)
        return result

    def as_text(self) -> str:
        columns, totals = self.columns, self.totals
        settlement = self.settlement or Settlement({}, ())
        currency = self.settings.terms.currency

        grid = [["", *columns, ""]]
        for label, payouts, remark in self.lines:
            cells = [signed(payouts[name]) if name in payouts else "·" for name in columns]
            grid.append([label, *cells, remark])
        grid.append([_("Total"), *(signed(totals[name]) for name in columns), ""])
        widths = [max(len(line[index]) for line in grid) for index in range(len(columns) + 1)]
        lines = [self.title, ""]
        lines += ["  ".join([*map(str.rjust, line, widths), line[-1]]).rstrip() for line in grid]

        if self.table and (unfinished := list(_unfinished(self.table))):
            lines += ["", *unfinished]
        lines.append("")
        for place, name in standings(totals, self.played):
            account = settlement.accounts.get(name)
            amount = f"  {money(account.net_cents, currency, sign=True)}" if account else ""
            lines.append(f"{place_label(place)} {name} {signed(totals[name])}{amount}")
        if debts := [
            f"{transfer_in_words(t.payer or None, t.payee or None)} "
            f"{money(t.remaining_cents, currency)}"
            for t in settlement.unpaid
        ]:
            lines += ["", *debts]
        return "\n".join(lines)


def scored_session(data: SessionData) -> ScoredSession:
    rows, table = score_session_data(data)
    notes = [f" ({written.note})" if written.note else "" for written in data.rows]
    return ScoredSession(
        data.settings.title or _(table.variant.name),
        columns_of(data, rows, table),
        [(str(n + 1), row.payouts, explain(row.reasons) + notes[n]) for n, row in enumerate(rows)],
        settle_session_data(data, rows),
        data.settings,
        {name for row in rows if row.played for name in row.sharers},
        table,
    )


def scored_results(grid: Grid, terms: MoneyTerms) -> ScoredSession:
    """Scores a grid of results. They are not seated at a table, so any number of people fits."""
    grid, terms = with_dummies_spelled(grid), terms.cleaned()
    settlement = None
    if terms.stake_cents:
        sharers = ([name for name in row.payouts if name not in DUMMIES] for row in grid.rows)
        rounds = [Round(r.payouts, tuple(s)) for r, s in zip(grid.rows, sharers, strict=True) if s]
        in_money = Terms(terms.stake_cents, unit_cents=unit_of(terms.currency))
        settlement = settle(people_of(grid), rounds, in_money)
    is_dated = not grid.lacks_year
    lines = [
        (str(row.date if is_dated and row.date else number), row.payouts, "")
        for number, row in enumerate(grid.rows, start=1)
    ]
    title = title_of(grid) or _("Whole evenings' results")
    played = {name for row in grid.rows for name in row.payouts}
    return ScoredSession(title, grid.players, lines, settlement, Settings(terms=terms), played)
