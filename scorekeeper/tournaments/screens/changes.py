"""What a correction would change, in words: the difference between two states."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from scorekeeper.common.formats import hand_count, signed

from ..models import Tournament
from ..services.calling import set_aside_between
from ..state import RoundState, State
from .matches import match_in_words
from .standings import rows_of
from .wording import changed_qualifiers

MOST_LINES = 12


class Changes(NamedTuple):
    """`warnings` need the organiser's consent. `details` follow from them."""

    warnings: list[str]
    details: list[tuple[str, list[str]]]  # under headings


def _warnings(before: State, after: State) -> Iterator[str]:
    for match in set_aside_between(before, after):
        yield _("Set aside: %(what)s") % {"what": match_in_words(match)}
    sheets = {table.session for played in after.rounds for table in played.tables}
    for played in before.started:
        for table in (table for table in played.tables if table.session not in sheets):
            title = played.title_of(table)
            if table.last_row_at or table.hands:
                yield _("Set aside: %(what)s") % {"what": f"{title}, {hand_count(table.hands)}"}
            if table.is_on_paper:
                yield _("%(table)s: the totals from paper are dropped.") % {"table": title}
    if after.has_ended and not before.has_ended:
        yield from filter(None, [changed_qualifiers(after)])
        if after.undecided:
            yield _("Matches to play: %(count)s") % {"count": len(after.undecided)}


def _matches(before: State, after: State) -> Iterator[str]:
    earlier = {match_in_words(match) for match in before.drawn_matches}
    for match in after.drawn_matches:
        if match.ids and (text := match_in_words(match)) not in earlier:
            yield text


def _seats_in(played: RoundState) -> dict[int, str]:
    return {
        line.who: f"{table} ({signed(line.tally.points)})" if line.tally else str(table)
        for table in played.tables
        for line in table.lines
        if not line.is_stand_in and (line.is_seated or line.tally)
    }


def _seats(before: State, after: State) -> Iterator[str]:
    for old, new in zip(before.started, after.started, strict=False):
        was, now, nowhere = _seats_in(old), _seats_in(new), _("no table")
        for who in (who for who in was | now if was.get(who) != now.get(who)):
            move = f"{was.get(who, nowhere)} → {now.get(who, nowhere)}"
            yield f"{after.people[who].name}, {new}: {move}"


def _places(tournament: Tournament, before: State, after: State) -> Iterator[str]:
    was, now = (
        {
            row.who: f"{row.place or '–'}" + (f" ({row.prize})" if row.prize else "")
            for row in rows_of(tournament, state)
        }
        for state in (before, after)
    )
    for who in (who for who in now if was.get(who, now[who]) != now[who]):
        yield f"{after.people[who].name}: {was[who]} → {now[who]}"


def _first(lines: Iterator[str]) -> list[str]:
    found = list(lines)
    more = _("And %(count)d more.") % {"count": len(found) - MOST_LINES}
    return [*found[:MOST_LINES], more] if len(found) > MOST_LINES else found


def changes_between(tournament: Tournament, before: State, after: State) -> Changes:
    # While matches remain, a side's place says little.
    has_places = before.has_ended or after.has_ended or not tournament.has_sides
    details = [
        (_("Matches, as they would be"), _first(_matches(before, after))),
        (_("Tables"), _first(_seats(before, after))),
        (_("Places"), _first(_places(tournament, before, after)) if has_places else []),
    ]
    return Changes(list(_warnings(before, after)), [each for each in details if each[1]])
