"""A spreadsheet as a club takes it: dated tables, and who the names at them are."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.formats import day
from scorekeeper.common.names import clean_names, letters_only
from scorekeeper.exchange import grid_sessions
from scorekeeper.exchange.grid import Grid, GridError, GridRow, tables_of
from scorekeeper.exchange.grid.records import too_few_players
from scorekeeper.exchange.grid_seating import present
from scorekeeper.scoring import VARIANTS, Variant

from ..matching import Directory
from ..models import Club, Member, Status

TABLES_ON_A_DATE = 50  # which one transaction stores
# For each name: a member, or the status with which a new person joins the club.
Matches = Mapping[str, Member | Status]


@dataclass(eq=False)
class SheetTable:
    date: date
    totals: dict[str, int]  # of its people, without the dummies
    hands: tuple[GridRow, ...]  # none if it is a result


class Spreadsheet:
    """Raises `GridError` or `Refused` for a grid that no club could take."""

    def __init__(self, grid: Grid, club: Club) -> None:
        self.club = club
        self.grid = grid = grid_sessions.with_dummies_spelled(grid)
        grid_sessions.check_date_count(grid)
        self.is_dated, self._tables = bool(grid_sessions.dates_of(grid)), tables_of(grid)
        seats = Counter(name for table in self._tables for name in table.totals)
        # Results without dates would all be one night's, with each person at many tables.
        if grid.holds_results and not self.is_dated and max(seats.values()) > 1:
            cause = _("Each evening's result needs a date. Add them, or say which column has them.")
            raise GridError("no_dates", cause)
        if max(Counter(table.date for table in self._tables).values()) > TABLES_ON_A_DATE:
            cause = _("A sheet can have at most %(limit)d tables on one date.")
            raise GridError("too_many_tables", cause % {"limit": TABLES_ON_A_DATE})
        self.names = [name for name in grid_sessions.people_of(grid) if name in seats]
        if not clean_names(self.names, ""):
            raise too_few_players()
        fitting = [*VARIANTS.values()] if grid.holds_results else grid_sessions.variants_for(grid)
        is_stated = fitting[0].name == grid.game
        self.variants = sorted(fitting, key=lambda v: not is_stated and v.key != club.variant)

    def tables(self, variant: Variant, usual_date: date) -> list[SheetTable]:
        found = []
        for table in self._tables:
            named = table.totals
            people = [name for name in self.names if name in named]
            hands = () if self.grid.holds_results else table.rows
            people = present(variant, people, hands) if hands else people
            totals = {name: named.get(name, 0) for name in people}
            found.append(SheetTable(table.date or usual_date, totals, hands))
        return [table for table in found if table.totals]


class Names:
    """A spreadsheet's names, grouped by how they match the club's members."""

    def __init__(self, sheet: Spreadsheet) -> None:
        club, names = sheet.club, sheet.names
        # The first import usually lists the regulars. Later, a new name is more likely a guest.
        is_first = not club.evenings.exclude(imported_as=None).exists()
        self.newcomers = Status.MEMBER if is_first else Status.GUEST
        self.directory = directory = Directory(club)
        self.known = {n: member for n in names for member in directory.suggest({n: n}).values()}
        self.remembered = [name for name in self.known if not directory.named(name)]
        self.unknown = [name for name in names if name not in self.known]
        members, present = directory.by_id.values(), set(self.known.values())
        spelled = {letters_only(n): m for m in members for n in (*m.spellings, m.name)}
        # A corrected spelling, such as Giuseppe for Giusepe, is close to a name that has left.
        absent = [letters for letters, member in spelled.items() if member not in present]
        self.alike: dict[str, Member] = {}
        for name in self.unknown:
            close = get_close_matches(letters := letters_only(name), absent, 1, cutoff=0.9)
            if member := spelled.get(letters) or spelled.get("".join(close)):
                self.alike[name] = member


def check_seats(table: SheetTable, matches: Matches) -> None:
    seated: dict[Member, str] = {}
    for name in table.totals:
        if isinstance(member := matches[name], Member) and seated.setdefault(member, name) != name:
            text = _("%(one)s and %(other)s sat at one table on %(date)s, so they are two people.")
            values = {"one": seated[member], "other": name, "date": day(table.date)}
            raise Refused("sat_together", text % values)


def member_for(name: str, match: Member | Status, directory: Directory) -> Member:
    """Adds somebody new, or a guest who was deleted together with their last table."""
    if isinstance(match, Member):
        name, match = match.name, Status(match.status)
    return directory.suggest({name: name}).get(name) or directory.add(name, match)
