"""Who sat at the table for each of a grid's hands."""

from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _

from scorekeeper.play.session_data import WrittenRow
from scorekeeper.scoring import Scores, Variant
from scorekeeper.scoring.seating import DUMMIES, dummies_for, people_label

from .grid import GridError, GridRow


def present(variant: Variant, people: Sequence[str], rows: Sequence[GridRow]) -> list[str]:
    """The people who were at one table. Many spreadsheets give a zero to absent people."""
    named = {name for row in rows for name in row.payouts}
    scoring = {name for row in rows for name, payout in row.payouts.items() if payout}
    too_many = len(named.intersection(people)) > max(variant.people)
    for wanted in (scoring, named) if too_many else (named,):
        present = [name for name in people if name in wanted]
        if all(_seats_for(variant, present, _scoring(row)) for row in rows):
            return present
    return list(people)


def _scoring(row: GridRow) -> Mapping[str, int]:
    return {name: payout for name, payout in row.payouts.items() if payout}


def _fits(variant: Variant, seats: Sequence[str], names: Collection[str]) -> bool:
    columns = {*seats, *dummies_for(variant, len(seats))}
    return len(seats) in variant.people and columns.issuperset(names)


def _seats_for(
    variant: Variant, people: Sequence[str], names: Collection[str]
) -> tuple[str, ...] | None:
    """Seats everybody if they fit. Otherwise seats `names`, and as few others as are needed."""
    if _fits(variant, people, names):
        return tuple(people)
    others = [person for person in people if person not in names][: max(variant.people)]
    for extra in range(len(others) + 1):
        seats = tuple(person for person in people if person in names or person in others[:extra])
        if _fits(variant, seats, names):
            return seats
    return None


def seated_rows(
    variant: Variant, people: Sequence[str], rows: Sequence[GridRow]
) -> list[WrittenRow]:
    written = []
    seated: tuple[str, ...] = ()
    for row in rows:
        payouts = {n: p for n, p in row.payouts.items() if n in people or n in DUMMIES}
        seats = seated if _fits(variant, seated, payouts) else _seats_for(variant, people, payouts)
        if seats is None:
            payouts = dict(_scoring(row))
            seats = _seats_for(variant, people, payouts)
        if seats is None:
            raise _cannot_seat(variant, people, row)
        scores = Scores(scores=payouts or dict.fromkeys(seats, 0))
        written.append(WrittenRow(scores, seats=None if seats == seated else seats))
        seated = seats
    return written


def _cannot_seat(variant: Variant, people: Sequence[str], row: GridRow) -> GridError:
    scoring = _scoring(row)
    count = sum(name not in DUMMIES for name in scoring)
    if len(people) < min(variant.people):
        count = len(people)
    elif count < len(scoring) and count <= max(variant.people):
        cause = _("%(variant)s has no seat for a dummy beside the people of this hand.")
        return GridError("no_seat", cause % {"variant": variant.name}, row.place)
    cause = _("%(variant)s takes %(allowed)s people, not %(count)s.")
    values = {"variant": variant.name, "allowed": people_label(variant), "count": count}
    return GridError("player_count", cause % values, row.place)
