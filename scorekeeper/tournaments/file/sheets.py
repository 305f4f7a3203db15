"""Checking the sheet of a table or of a match, and the names that a file refers to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.names import clean_text, fold
from scorekeeper.exchange.json_validation import within
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play.session_data import SessionData, WrittenRow

from .schema import SheetFields


@dataclass(frozen=True)
class FileSheet:
    data: SessionData
    late: tuple[WrittenRow, ...]


def known(name: str, names: Mapping[str, str], field: str) -> str:
    """`names` is keyed by folded name."""
    if (found := names.get(fold(clean_text(name, len(name), field)))) is None:
        raise Refused("unknown_name", _("%(player)s is not listed.") % {"player": name[:40]}, field)
    return found


def read_sheet(fields: SheetFields, variant: str) -> FileSheet:
    assert fields.session is not None
    data = from_document(fields.session)
    if data.variant != variant:
        raise Refused("other_game", _("This is not the tournament's game."), "variant")
    if data.costs or data.payments or data.settings.terms.stake_cents:
        raise Refused("has_money", _("A tournament's table has no money of its own."))
    # The late hands are read as the only rows of a copy.
    rules = data.next_rules or next((r.rules for r in data.rows[::-1] if r.rules), None)
    start = {key: fields.session[key] for key in ("format", "variant", "players")}
    copy = start | {"rules": dict(rules or data.rules), "hands": fields.late}
    copy["seats"] = list(data.next_seats or data.seats or data.players)
    with within("late"):
        late = from_document(copy)
    rows, seats = [], late.seats
    for row in late.rows:
        seats = row.seats or seats
        rows.append(replace(row, seats=seats))
    return FileSheet(data, tuple(rows))
