"""Turns a plain grid into ended evenings, whose rows are hands in plain numbers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.names import clean_text, fold
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.play import limits
from scorekeeper.play.evening import Evening, Settings, WrittenRow
from scorekeeper.play.services import check_evening
from scorekeeper.scoring import VARIANTS, Scores, Variant
from scorekeeper.scoring.seating import DUMMIES, dummies_for, people_label

from .grid import Grid, GridError, GridRow

MAX_DATES = 500
MIDDAY = time(12)  # a sheet gives no time, and midday has the same date nearly everywhere


@dataclass(frozen=True)
class GridChoices:
    """What a grid does not say. None leaves a choice to the grid."""

    variant: str | None = None
    title: str | None = None
    day: date | None = None
    terms: MoneyTerms = field(default_factory=MoneyTerms)
    time_zone: str = "UTC"
    by_date: bool = True


def title_of(grid: Grid) -> str:
    return clean_text(grid.title, 2 * len(grid.title), "title")[: limits.TITLE_LENGTH].strip()


def dates_of(grid: Grid) -> list[date]:
    return sorted({row.date for row in grid.rows if row.date})


def variants_for(grid: Grid) -> list[Variant]:
    """The variants that can seat every hand, likeliest first. Raises `GridError` for none."""
    grid = _with_dummies_spelled(grid)
    people = _people(grid)
    dummies = tuple(dummy for dummy in DUMMIES if dummy in grid.players)
    # Whether a hand can be seated depends only on who is in it, and who of them scored.
    shapes = {frozenset((n, bool(p)) for n, p in r.payouts.items()): r for r in grid.rows}
    rows = sorted(shapes.values(), key=lambda row: row.row)
    fitting, failures = [], []
    for variant in VARIANTS.values():
        try:
            _rows(variant, people, rows)
            fitting.append(variant)
        except GridError as failure:
            failures.append(failure)
    if not fitting:
        raise failures[0]
    return sorted(
        fitting,
        key=lambda variant: (
            variant.name != grid.game,
            len(people) not in variant.people,
            dummies_for(variant, len(people)) != dummies,
        ),
    )


def evenings_of(grid: Grid, choices: GridChoices) -> list[Evening]:
    """One checked evening, or one for each date. Raises `GridError` or `Refused`."""
    grid = _with_dummies_spelled(grid)
    variant = VARIANTS[choices.variant] if choices.variant else variants_for(grid)[0]
    title = title_of(grid) if choices.title is None else choices.title
    settings = Settings(title, choices.terms)
    zone = ZoneInfo(choices.time_zone)

    def evening(day: date, people: Sequence[str], rows: Sequence[GridRow]) -> Evening:
        first, *others = _rows(variant, people, rows)
        midday = datetime.combine(day, MIDDAY, zone)
        unchecked = Evening(
            variant=variant.key,
            players=tuple(people),
            settings=settings,
            seats=first.seats,
            rows=(replace(first, seats=None), *others),
            time_zone=choices.time_zone,
            started_at=midday,
            ended_at=midday,
        )
        return check_evening(unchecked)[0]

    people, dates = _people(grid), dates_of(grid)
    if len(dates) < 2 or not choices.by_date:
        day = choices.day or grid.date or next(iter(dates), timezone.localdate(timezone=zone))
        return [evening(day, people, grid.rows)]
    if len(dates) > MAX_DATES:
        cause = _("A sheet can have at most %(limit)d dates. Import it in parts.")
        raise GridError("too_many_dates", cause % {"limit": MAX_DATES})
    by_date: dict[date, list[GridRow]] = {}
    for row in grid.rows:
        by_date.setdefault(row.date or grid.date or dates[0], []).append(row)
    return [
        evening(day, _present(variant, people, rows), rows) for day, rows in sorted(by_date.items())
    ]


def _with_dummies_spelled(grid: Grid) -> Grid:
    dummies = {fold(dummy): dummy for dummy in DUMMIES}
    names = {name: dummies.get(fold(name), name) for name in grid.players}
    if tuple(names.values()) == grid.players:
        return grid
    rows = [replace(r, payouts={names[n]: p for n, p in r.payouts.items()}) for r in grid.rows]
    return replace(grid, players=tuple(names.values()), rows=tuple(rows))


def _people(grid: Grid) -> list[str]:
    return [name for name in grid.players if name not in DUMMIES]


def _present(variant: Variant, people: Sequence[str], rows: Sequence[GridRow]) -> list[str]:
    """Who was there on one date. Many sheets give a zero to those who stayed at home."""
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
    """Everybody if the table takes them, or else those named and as few others as it needs."""
    if _fits(variant, people, names):
        return tuple(people)
    others = [person for person in people if person not in names]
    for extra in range(len(others) + 1):
        seats = tuple(person for person in people if person not in others[extra:])
        if _fits(variant, seats, names):
            return seats
    return None


def _rows(variant: Variant, people: Sequence[str], rows: Sequence[GridRow]) -> list[WrittenRow]:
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
        return GridError("no_seat", cause % {"variant": variant.name}, row.row)
    cause = _("%(variant)s takes %(allowed)s people, not %(count)s.")
    values = {"variant": variant.name, "allowed": people_label(variant), "count": count}
    return GridError("player_count", cause % values, row.row)
