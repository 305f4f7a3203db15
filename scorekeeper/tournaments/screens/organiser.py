"""What the organiser can do next, and what needs their attention."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.errors import Refused
from scorekeeper.common.formats import joined

from ..models import Length, Stage, Tournament
from ..services.draws import check_field
from ..state import MatchRow, Phase, RoundState, State
from .matches import match_in_words
from .wording import changed_qualifiers

MOST_NOTICES = 4
MOST_REMEDIES = 6


class Button(NamedTuple):
    action: str
    label: str


class Notice(NamedTuple):
    """It leads to the page with this `route` and `argument`, if any."""

    text: str
    route: str = ""
    argument: int | str | None = None
    is_urgent: bool = False


def obstacle(tournament: Tournament, state: State) -> str:
    """Why the next stage cannot be drawn."""
    try:
        if state.phase is Phase.BETWEEN and state.has_next:
            check_field(tournament, state)
    except Refused as refusal:
        return refusal.message
    return ""


def _labels(stage: Stage, number: int) -> dict[str, str]:
    """Of the buttons about a stage. "close" ends the stage before it."""
    values = {"number": number}
    draw, start, close = {
        Stage.ROUND: (
            _("Draw round %(number)d") % values,
            _("Start round %(number)d") % values,
            _("Close the round and draw the next"),
        ),
        Stage.FINAL: (
            _("Seat the final"),
            _("Start the final"),
            _("Close the round and seat the final"),
        ),
        Stage.GROUPS: (_("Draw the groups"), _("Start the groups"), ""),
        Stage.KNOCKOUT: (
            _("Draw the knockout"),
            _("Start the knockout"),
            _("Close the groups and draw the knockout"),
        ),
    }[stage]
    return {"draw": draw, "start": start, "close": close}


def next_step(tournament: Tournament, state: State) -> Button | None:
    """None while the organiser has only to wait for results, and after the end."""
    if state.phase is Phase.ENDED:
        return None
    if state.phase is Phase.PLAYING and state.undecided:
        return Button("resume", _("Call the next matches")) if tournament.is_paused else None
    if state.ties and state.phase is Phase.PLAYING and state.started[-1].groups:
        return Button("group_lots", _("Draw lots"))
    if state.next_stage is None:
        return Button("end", _("End the tournament"))
    action = {Phase.BETWEEN: "draw", Phase.DRAWN: "start", Phase.PLAYING: "close"}[state.phase]
    return Button(action, _labels(state.next_stage, state.next_number)[action])


def has_play(played: RoundState) -> bool:
    at_tables = any(table.last_row_at or table.is_on_paper for table in played.tables)
    return at_tables or any(match.has_begun for match in played.matches)


def ways_back(state: State) -> Iterator[Button]:
    if state.phase is Phase.DRAWN:
        yield Button("draw", _("Seat the final again") if state.final else _("Draw again"))
    if state.phase is Phase.PLAYING:
        if not has_play(state.started[-1]):
            yield Button("undo_start", _("Undo the start"))
    elif state.phase is Phase.ENDED:
        yield Button("reopen", _("Undo the end"))
    elif state.started and state.started[-1].groups:
        yield Button("reopen", _("Reopen the groups"))
    elif state.started:
        yield Button("reopen", _("Reopen round %(number)d") % {"number": len(state.started)})


def length_buttons(state: State) -> list[Button]:
    """Longer, then shorter."""
    if state.phase is not Phase.PLAYING or not (playing := state.started[-1]).tables:
        return []
    if playing.ending == Length.MINUTES:
        return [Button("add_minutes", "+5 min"), Button("take_minutes", _("5 minutes less"))]
    if playing.ending == Length.DEALS:
        return [Button("add_hand", _("+1 deal each")), Button("take_hand", _("One deal each less"))]
    return [Button("add_hand", _("+1 hand")), Button("take_hand", _("One hand less"))]


def other_choices(tournament: Tournament, state: State) -> Iterator[Button]:
    yield from length_buttons(state)[1:]
    is_playing = state.phase is Phase.PLAYING
    if is_playing and state.undecided and not tournament.is_paused:
        yield Button("pause", _("Stop calling matches for today"))
    if tournament.is_paused and any(m.table and not m.has_begun for m in state.undecided):
        yield Button("cancel_calls", _("Put off the matches that have not begun"))
    if any(played.has_settled_ties for played in state.rounds):
        yield Button("reopen_ties", _("Settle the ties in the groups again"))
    if is_playing and has_play(state.started[-1]):
        yield Button("undo_start", _("Undo the start"))
        yield Button("restart", _("Start again from zero"))
    if state.started and not state.has_ended and (state.has_next or state.undecided):
        yield Button("end", _("End the tournament early"))


def remedies(state: State) -> list[Button]:
    """For a final that seats somebody who no longer qualifies."""
    if not (changed := state.changed_qualifiers) or state.phase is Phase.DRAWN:
        return []
    coming, going = changed
    text = _("Seat %(new)s in place of %(old)s")
    swaps = [
        Button(f"swap:{new.id}:{old.id}", text % {"new": new.name, "old": old.name})
        for new, old in product(coming.candidates, going.candidates)
    ]
    return [*swaps[:MOST_REMEDIES], Button("restart", _("Restart the final with the right people"))]


def _late(where: str, count: int) -> str:
    text = ngettext(
        "%(table)s: %(count)d hand arrived late. Accept it?",
        "%(table)s: %(count)d hands arrived late. Accept them?",
        count,
    )
    return text % {"table": where, "count": count}


def _table_notices(state: State) -> Iterator[Notice]:
    for played in reversed(state.started):
        empty = [table for table in played.tables if played.closed_at and not table.tallies]
        if is_many := len(empty) > 2:
            values = {"round": played, "tables": ", ".join(str(table.number) for table in empty)}
            yield Notice(_("%(round)s has no result at tables %(tables)s.") % values)
        for table in played.tables:
            title = played.title_of(table)
            if table.late_hands:
                yield Notice(
                    _late(title, table.late_hands), "tournaments:table", table.id, is_urgent=True
                )
            elif table in empty and not is_many:
                text = _("%(table)s has no result. Type it in?") % {"table": title}
                yield Notice(text, "tournaments:table", table.id)


def _match_notice(state: State, row: MatchRow) -> Notice | None:
    if (match := state.counted.get(row.id)) is None:
        return (
            Notice(_late(_("Set aside"), row.late_hands), "tournaments:set_aside")
            if row.late_hands
            else None
        )
    if row.late_hands:
        return Notice(
            _late(match_in_words(match), row.late_hands), "tournaments:match", row.key, True
        )
    if row.games and row.differs_from_sheet:
        text = _("%(match)s. Its sheet says otherwise. Have a look.")
        return Notice(text % {"match": match_in_words(match)}, "tournaments:match", row.key, True)
    return None


def notices(state: State) -> list[Notice]:
    of_matches = filter(None, (_match_notice(state, row) for row in state.match_rows))
    late_sides = [
        Notice(
            _("%(name)s has no place in the draw yet.") % {"name": side.name},
            "tournaments:entrant",
            side.id,
        )
        for side in state.left_out
    ]
    # A late hand comes first, since a table that never played would otherwise hide it for good.
    found = sorted(
        [*late_sides, *_table_notices(state), *of_matches], key=lambda notice: not notice.is_urgent
    )
    if len(found) > MOST_NOTICES:
        more = _("Further tables that need a look: %(count)d")
        found[MOST_NOTICES:] = [Notice(more % {"count": len(found) - MOST_NOTICES})]
    if text := changed_qualifiers(state):
        found.insert(0, Notice(text))
    elif state.final and state.phase is Phase.DRAWN and (level := state.cut.level):
        seated = state.final.entrants
        text = _("The tie at the cut went to %(new)s, and not to %(old)s.")
        new, old = (
            [state.people[w].name for w in level if (w in seated) is x] for x in (True, False)
        )
        found.insert(0, Notice(text % {"new": joined(new), "old": joined(old)}))
    return found
