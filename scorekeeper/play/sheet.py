"""Stored hands laid out as the rows and cells of the sheet.

Cells are built here, because a template takes several times as long over so many.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from scorekeeper.scoring.seating import sides_of

from .models import Hand, Kind
from .roster import Person
from .words import explain, signed

SHEET_PAGE = 200
PHONE_COLUMNS = 9


def grid_context(
    hands: Sequence[Hand],
    columns: Sequence[Person],
    totals: Mapping[str, int],
    base: str,
    running: Sequence[Mapping[str, int]] | None = None,
) -> dict[str, Any]:
    """For play/session/grid.html. `base` is the session's address, or "" for relative links.

    `running`, one for each hand, is shown in place of the payouts.
    """
    figures = running or [hand.payouts for hand in hands]
    roles = {"caller": escape(_("caller")), "partner": escape(_("partner"))}
    absent = f'<span aria-hidden="true">·</span><span class="sr">{escape(_("did not play"))}</span>'
    hand_word, rows = escape(_("Hand")), []
    for hand, shown in zip(hands, figures, strict=True):
        if hand.kind in (Kind.PASSED, Kind.VOID):
            remark = escape(explain(hand.explanation))
            cells = f'<td colspan="{len(columns)}" class="remark">{remark}</td>'
        else:
            contents = _contents(hand, shown, roles)
            cells = "".join(f"<td>{contents.get(person.key, absent)}</td>" for person in columns)
        mark = "±" if hand.kind == Kind.ADJUSTMENT else f"×{hand.multiplier}".removesuffix("×1")
        number = f'<span class="sr">{hand_word} </span>{hand.position}<small>{mark}</small>'
        link = f'<a href="{base}hands/{hand.uid}/">{number}</a>'
        rows.append(f'<tr><th scope="row">{link}</th>{cells}</tr>')

    # The style sheet sizes the figures from these classes. A total has room to grow a digit.
    sums = [totals.get(person.key, 0) for person in columns]
    widest_cell = _widest(figure for shown in figures for figure in shown.values())
    shape = f"n{len(columns)}" if len(columns) <= PHONE_COLUMNS else "wide"
    return {
        "hand_word": hand_word,
        "heads": mark_safe("".join(map(_head, columns, sums))),
        "rows": mark_safe("".join(rows)),
        "sizes": f"{shape} t{max(3, _widest(sums))} w{widest_cell}",
    }


def _head(person: Person, total: int) -> str:
    about = f'class="{person.colour}" data-player="{person.key}" title="{escape(person.name)}"'
    return f'<th scope="col" {about}><bdi>{escape(person.short)}</bdi> <b>{signed(total)}</b></th>'


def _widest(figures: Iterable[int]) -> int:
    return 1 + len(str(max(map(abs, figures), default=0)))


def _contents(hand: Hand, shown: Mapping[str, int], roles: Mapping[str, str]) -> dict[str, str]:
    """The HTML of each cell of those who took part."""
    contents = {key: signed(shown[key]) for key in hand.payouts}
    if hand.kind == Kind.CALL:
        contract = hand.contract
        for key in (contract.caller, *contract.partners):
            role = "caller" if key == contract.caller else "partner"
            contents[key] = (
                f'<span class="{role}">{contents[key]}</span><span class="sr"> {roles[role]}</span>'
            )
    elif hand.kind == Kind.DEAL:
        outcome, ends_game = hand.outcome, any(hand.payouts.values())
        for index, side in enumerate(sides_of(hand.seats)):
            declared = outcome.marriages[index] if outcome.marriages else ()
            taken = f"<small>{outcome.side_points[index] + sum(declared):d}</small>"
            contents |= {key: f"{contents[key]} {taken}" if ends_game else taken for key in side}
    return contents
