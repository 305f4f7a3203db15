"""Stored hands laid out as the rows and cells of the sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from .models import Hand, Kind
from .roster import Person
from .words import explain, signed

SHEET_PAGE = 200


@dataclass(frozen=True)
class SheetRow:
    uid: str
    number: str
    mark: str
    cells: SafeString


def sheet_rows(
    hands: Sequence[Hand],
    columns: Sequence[Person],
    running: Sequence[Mapping[str, int]] | None = None,
) -> list[SheetRow]:
    """`running`, one for each hand, shows running totals in place of payouts."""
    # Built in Python, because a template takes several times as long over this many cells.
    cell = '<td><span class="{}">%s</span><span class="sr"> {}</span></td>'
    caller_cell = format_html(cell, "caller", _("caller"))
    partner_cell = format_html(cell, "partner", _("partner"))
    absent = format_html(
        '<td><span aria-hidden="true">·</span><span class="sr">{}</span></td>', _("did not play")
    )
    rows = []
    for index, hand in enumerate(hands):
        if hand.kind in (Kind.PASSED, Kind.VOID) or (
            hand.kind == Kind.DEAL and not any(hand.payouts.values())
        ):
            cells = [_across(columns, explain(hand.explanation))]
        else:
            shapes = {}
            if hand.kind == Kind.CALL:
                shapes = dict.fromkeys(hand.contract.partners, partner_cell)
                shapes[hand.contract.caller] = caller_cell
            shown = running[index] if running else hand.payouts
            cells = [
                shapes.get(person.key, "<td>%s</td>").replace("%s", signed(shown[person.key]), 1)
                if person.key in hand.payouts
                else absent
                for person in columns
            ]
        mark = f"×{hand.multiplier}" if hand.multiplier > 1 else ""
        if hand.kind == Kind.ADJUSTMENT:
            mark = "±"
        rows.append(SheetRow(hand.uid, str(hand.position), mark, mark_safe("".join(cells))))
    return rows


def _across(columns: Sequence[Person], text: str) -> str:
    return format_html('<td colspan="{}" class="remark">{}</td>', len(columns), text)


def density(columns: Sequence[Person], totals: Mapping[str, int]) -> str:
    """A CSS class that shrinks the figures until the widest total fits its column."""
    widest = max([3, *(len(signed(totals.get(person.key, 0))) for person in columns)])
    load = len(columns) * widest
    return "roomy" if load <= 18 else "snug" if load <= 28 else "tight"
