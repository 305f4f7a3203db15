"""What the organiser can do next, and what needs their attention."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.errors import Refused
from scorekeeper.common.formats import joined
from scorekeeper.play.models import Ending

from ..models import Tournament
from ..services.draws import check_final, sizes_in_words
from ..state import Phase, State

MOST_NOTICES = 4


class Button(NamedTuple):
    action: str
    label: str


class Notice(NamedTuple):
    text: str
    table_id: int | None = None


def obstacle(tournament: Tournament, state: State) -> str:
    """Why the next round cannot be drawn."""
    if state.phase is not Phase.BETWEEN or not state.has_next:
        return ""
    try:
        if state.next_is_final:
            check_final(tournament, state)
        else:
            with sizes_in_words(tournament):
                tournament.table_size.tables_for(len(state.present_for(state.next_number)))
    except Refused as refusal:
        return refusal.message
    return ""


def next_step(state: State) -> Button | None:
    number = {"number": state.next_number}
    if state.phase is Phase.ENDED:
        return None
    if not state.has_next:
        return Button("end", _("End the tournament"))
    if state.phase is Phase.DRAWN:
        label = _("Start the final") if state.final else _("Start round %(number)d") % number
        return Button("start", label)
    if state.phase is Phase.PLAYING:
        if state.next_is_final:
            return Button("close", _("Close the round and seat the final"))
        return Button("close", _("Close the round and draw the next"))
    if state.next_is_final:
        return Button("draw", _("Seat the final"))
    return Button("draw", _("Draw round %(number)d") % number)


def _can_undo_start(state: State) -> bool:
    return not any(table.last_row_at or table.is_on_paper for table in state.started[-1].tables)


def ways_back(state: State) -> Iterator[Button]:
    if state.phase is Phase.DRAWN:
        yield Button("draw", _("Seat the final again") if state.final else _("Draw again"))
    if state.phase is Phase.PLAYING:
        if _can_undo_start(state):
            yield Button("undo_start", _("Undo the start"))
    elif state.phase is Phase.ENDED:
        yield Button("reopen", _("Undo the end"))
    elif state.started:
        yield Button("reopen", _("Reopen round %(number)d") % {"number": len(state.started)})


def length_buttons(state: State) -> list[Button]:
    """Longer, then shorter."""
    if state.phase is not Phase.PLAYING:
        return []
    if state.started[-1].ending == Ending.CLOCK:
        return [Button("add_minutes", "+5 min"), Button("take_minutes", _("5 minutes less"))]
    return [Button("add_hand", _("+1 hand")), Button("take_hand", _("One hand less"))]


def _table_notices(state: State) -> Iterator[Notice]:
    for played in reversed(state.started):
        empty = [table for table in played.tables if played.closed_at and not table.tallies]
        if is_many := len(empty) > 2:
            values = {"round": played, "tables": ", ".join(str(table.number) for table in empty)}
            yield Notice(_("%(round)s has no result at tables %(tables)s.") % values)
        for table in played.tables:
            where = {"table": str(played) if played.is_final else f"{played} · {table}"}
            if count := table.late_hands:
                text = ngettext(
                    "%(table)s: %(count)d hand arrived late. Accept it?",
                    "%(table)s: %(count)d hands arrived late. Accept them?",
                    count,
                )
                yield Notice(text % (where | {"count": count}), table.id)
            elif table in empty and not is_many:
                yield Notice(_("%(table)s has no result. Type it in?") % where, table.id)


def notices(state: State) -> list[Notice]:
    found = list(_table_notices(state))
    # A late hand comes first, since a table that never played would otherwise hide it for good.
    late = {table.id for played in state.started for table in played.tables if table.late_hands}
    found.sort(key=lambda notice: notice.table_id not in late)
    if len(found) > MOST_NOTICES:
        more = _("Further tables that need a look: %(count)d") % {
            "count": len(found) - MOST_NOTICES
        }
        found[MOST_NOTICES:] = [Notice(more)]
    if changed := state.changed_qualifiers:
        text = _("By the standings as they are now, the final would seat %(new)s and not %(old)s.")
        found.insert(0, Notice(text % {"new": joined(changed[0]), "old": joined(changed[1])}))
    elif state.final and state.phase is Phase.DRAWN and (level := state.cut.level):
        seated = state.final.entrants
        text = _("The tie at the cut went to %(new)s, and not to %(old)s.")
        new, old = (
            [state.people[w].name for w in level if (w in seated) is x] for x in (True, False)
        )
        found.insert(0, Notice(text % {"new": joined(new), "old": joined(old)}))
    return found
