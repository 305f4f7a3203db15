"""How one table of a spreadsheet differs from the club, and what can be done about it."""

from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext as _

from scorekeeper.common.formats import day, signed

from ..models import ClubEvening
from .spreadsheet import SheetTable


class Kind(StrEnum):
    NEW = "new"
    SAME = "same"
    CHANGED = "changed"  # an earlier import gave these people other scores
    MOVED = "moved"  # an earlier import had it on another date
    MAYBE_MOVED = "maybe_moved"  # or it is another evening with such scores
    TAKEN = "taken"  # the club has another table that night
    GONE = "gone"  # an earlier import of this spreadsheet had it


MOVES = (Kind.MOVED, Kind.MAYBE_MOVED)


class Action(StrEnum):
    REPLACE = "replace"
    KEEP = "keep"
    ADD = "add"


def is_on_tab(evening: ClubEvening) -> bool:
    return evening.is_on_tab and (evening.session is None or evening.session.on_tab)


def was_edited(evening: ClubEvening) -> bool:
    return bool(evening.imported_as) and evening.version > 0


@dataclass
class Difference:
    kind: Kind
    table: SheetTable | None
    held: list[ClubEvening] = field(default_factory=list)  # what the club has instead
    action: Action | None = Action.REPLACE  # the likeliest, until the keeper has chosen
    shares_people: bool = True

    def __post_init__(self) -> None:
        """What somebody entered in the app is never replaced by default."""
        is_ours = any(is_on_tab(evening) or was_edited(evening) for evening in self.held)
        if is_ours or self.kind in (Kind.SAME, Kind.TAKEN, Kind.MAYBE_MOVED):
            self.action = None if self.kind == Kind.MAYBE_MOVED else Action.KEEP

    @property
    def actions(self) -> dict[Action, str]:
        labels = {Action.REPLACE: _("Take the sheet's"), Action.KEEP: _("Keep the club's")}
        labels[Action.ADD] = _("Count both")
        if self.kind == Kind.GONE:
            labels = {Action.REPLACE: _("Take out of the club"), Action.KEEP: _("Keep in the club")}
        if not self.shares_people or any(map(is_on_tab, self.held)):
            del labels[Action.REPLACE]
        return labels

    @property
    def reason(self) -> str:
        reason = {
            Kind.CHANGED: _("This date was imported with other scores."),
            Kind.MOVED: _("This evening was imported with another date."),
            Kind.MAYBE_MOVED: _("This may be the same evening, imported with another date."),
            Kind.TAKEN: _("The club already has another table on this date."),
            Kind.GONE: _("The sheet had this when it was last imported, and no longer has."),
        }[self.kind]
        if any(map(is_on_tab, self.held)):
            reason += " " + _("Payments on the tab cover this evening, so it has to stay there.")
        elif any(map(was_edited, self.held)):
            reason += " " + _("It has since been changed here.")
        return reason

    @property
    def in_club(self) -> list[str]:
        return [
            f"{day(evening.played_on)}: "
            + ", ".join(f"{seat.matched_as} {signed(seat.points)}" for seat in evening.seats.all())
            for evening in self.held
        ]

    @property
    def in_sheet(self) -> str:
        totals = self.table.totals if self.table else {}
        return ", ".join(f"{name} {signed(total)}" for name, total in totals.items())
