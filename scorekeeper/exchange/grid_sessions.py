"""Turns a grid into ended sessions, whose rows hold only each player's payout."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.names import clean_text, fold
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.play import limits
from scorekeeper.play.services import check_session_data
from scorekeeper.play.session_data import SessionData, Settings
from scorekeeper.play.settlement import settle_session_data
from scorekeeper.scoring import VARIANTS, Variant
from scorekeeper.scoring.seating import DUMMIES, dummies_for
from scorekeeper.settling import Payment

from .grid import Grid, GridError, GridRow, tables_of
from .grid_seating import present, seated_rows

MAX_DATES = 500
MIDDAY = time(12)  # a spreadsheet gives no time, and midday has the same date nearly everywhere


@dataclass(frozen=True)
class GridChoices:
    """What the user chooses for a grid's sessions. None means that the grid decides."""

    variant: str | None = None
    title: str | None = None
    day: date | None = None
    terms: MoneyTerms = field(default_factory=MoneyTerms)
    time_zone: str = "UTC"
    by_date: bool = True
    settled: bool = False


def title_of(grid: Grid) -> str:
    return clean_text(grid.title, 2 * len(grid.title), "title")[: limits.TITLE_LENGTH].strip()


def dates_of(grid: Grid) -> list[date]:
    return sorted({row.date for row in grid.rows if row.date})


def check_date_count(grid: Grid) -> None:
    if len(dates_of(grid)) > MAX_DATES:
        cause = _("A sheet can have at most %(limit)d dates. Import it in parts.")
        raise GridError("too_many_dates", cause % {"limit": MAX_DATES})


def variants_for(grid: Grid) -> list[Variant]:
    """The variants that can seat every hand, likeliest first. Raises `GridError` for none."""
    grid = with_dummies_spelled(grid)
    people = people_of(grid)
    dummies = tuple(dummy for dummy in DUMMIES if dummy in grid.players)
    # Whether a hand can be seated depends only on how many are in it, and how many of them scored.
    shapes = {
        tuple(sorted((n if n in DUMMIES else "", bool(p)) for n, p in row.payouts.items())): row
        for row in reversed(grid.rows)
    }
    rows = sorted(shapes.values(), key=lambda row: row.place.row)
    fitting, failures = [], []
    for variant in VARIANTS.values():
        try:
            seated_rows(variant, people, rows)
            fitting.append(variant)
        except GridError as failure:
            failures.append(failure)
    if not fitting:
        raise failures[0]
    return sorted(
        fitting,
        key=lambda variant: (
            variant.name != grid.game,
            variant.any_points,  # it seats nearly everybody, which is no evidence
            len(people) not in variant.people,
            dummies_for(variant, len(people)) != dummies,
        ),
    )


def sessions_of(grid: Grid, choices: GridChoices) -> list[SessionData]:
    """One checked session, or one for each date and table. Raises `GridError` or `Refused`."""
    grid = with_dummies_spelled(grid)
    variant = VARIANTS[choices.variant] if choices.variant else variants_for(grid)[0]
    title = title_of(grid) if choices.title is None else choices.title
    choices = replace(choices, title=title)
    people, tables = people_of(grid), tables_of(grid)
    today = timezone.localdate(timezone=ZoneInfo(choices.time_zone))
    if len(tables) < 2 or not choices.by_date:
        day = choices.day or grid.date or tables[0].date or today
        return [session_of(variant, people, grid.rows, day, choices)]
    check_date_count(grid)
    if len(tables) > MAX_DATES:
        cause = _("A sheet can have at most %(limit)d tables. Import it in parts.")
        raise GridError("too_many_tables", cause % {"limit": MAX_DATES})
    chosen = choices.day if len(dates_of(grid)) < 2 else None
    return [
        session_of(
            variant,
            present(variant, people, table.rows),
            table.rows,
            chosen or table.date or today,
            choices,
        )
        for table in tables
    ]


def session_of(
    variant: Variant,
    people: Sequence[str],
    rows: Sequence[GridRow],
    day: date,
    choices: GridChoices,
) -> SessionData:
    first, *others = seated_rows(variant, people, rows)
    midday = datetime.combine(day, MIDDAY, ZoneInfo(choices.time_zone))
    unchecked = SessionData(
        variant=variant.key,
        players=tuple(people),
        settings=Settings(choices.title or "", choices.terms),
        seats=first.seats,
        rows=(replace(first, seats=None), *others),
        time_zone=choices.time_zone,
        started_at=midday,
        ended_at=midday,
    )
    data, scored, _table = check_session_data(unchecked)
    if choices.settled and (settlement := settle_session_data(data, scored)):
        paid = (Payment(t.payer, t.payee, t.remaining_cents) for t in settlement.transfers)
        return replace(data, payments=tuple(paid))
    return data


def with_dummies_spelled(grid: Grid) -> Grid:
    dummies = {fold(dummy): dummy for dummy in DUMMIES}
    names = {name: dummies.get(fold(name), name) for name in grid.players}
    if tuple(names.values()) == grid.players:
        return grid
    rows = [replace(r, payouts={names[n]: p for n, p in r.payouts.items()}) for r in grid.rows]
    return replace(grid, players=tuple(names.values()), rows=tuple(rows))


def people_of(grid: Grid) -> list[str]:
    return [name for name in grid.players if name not in DUMMIES]
