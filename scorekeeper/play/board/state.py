"""The state of a session as every open phone receives it. It holds no link."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext_lazy

from scorekeeper.common.errors import FixedRefusal
from scorekeeper.common.formats import signed
from scorekeeper.common.http import whole_number
from scorekeeper.scoring.seating import line_up

from ..models import Hand, Kind, Session
from ..phone_copy import copy_of
from ..roster import Person, Roster
from ..wording.hands import (
    describe_contract,
    describe_hand,
    describe_lineup,
    hand_headline,
)
from ..wording.news import game_news, tell_hand
from .grid import PHONE_COLUMNS, SHEET_PAGE, grid_context
from .progress import progress_of
from .scoreboard import scoreboard_context
from .undo_bar import undo_bar

RECENT_ROWS = 9  # once round the largest table. Each is painted again for every new hand.


class OutdatedPage(FixedRefusal):
    """A page that keeps no copy cannot read a state. With this status, its hands go on waiting."""

    status, code = 428, "outdated_page"
    text = gettext_lazy("Scorekeeper has been updated. Reload this page: no hand is lost.")


class Board:
    """The top of the main screen: notices, totals and the latest rows."""

    def __init__(self, session: Session) -> None:
        self.session = session
        shown = (session.row_count - RECENT_ROWS + 1, session.row_count)
        self.hands = list(session.hands.whole().filter(position__range=shown).reverse())
        # The copy needs the one before the latest too.
        last_two = session.changes.filter(version__range=(session.version - 1, session.version))
        self._changes = list(last_two.order_by("version"))
        self.latest = next((c for c in self._changes if c.version == session.version), None)
        # Read last, so that it names everybody in the rows even if a write lands in between.
        self.roster = Roster(session)
        self.table = session.table
        self.contract = session.contract
        self.now = timezone.now()

    @cached_property
    def scoreboard(self) -> dict[str, Any]:
        """It reads every deal, and the Standings tab has no use for it."""
        return scoreboard_context(self.roster)

    def notices(self) -> dict[str, Any]:
        """The dealer, contract, doubling and scoreboard of the hand being played."""
        table, roster, contract = self.table, self.roster, self.contract
        dealer = (contract and contract.dealer) or table.dealer
        out = contract.out if contract else None
        return {
            "session": self.session,
            "lineup": describe_lineup(
                line_up(table.variant, table.rules, table.seats, dealer, out), roster
            ),
            "contract": describe_contract(contract, roster) if contract else "",
            "multiplier": (contract and contract.multiplier) or table.carry,
            "progress": progress_of(self.session, roster, self.now),
            "game_news": game_news(self.last_dealt, roster) if self.last_dealt else "",
        } | self.scoreboard

    def _columns(self) -> tuple[list[Person], list[Person]]:
        """The columns that fit a phone, and the people who have left and no longer fit."""
        columns = self.roster.columns
        if len(columns) <= PHONE_COLUMNS:
            return columns, []
        left = [p for p in columns if p.key not in self.session.seats and not p.is_dummy]
        return [person for person in columns if person not in left], left

    def html(self, link: str = "") -> str:
        totals = self.session.totals
        columns, left = self._columns()
        context = self.notices() | grid_context(self.hands, columns, self.roster)
        context |= {
            "link": link,
            "merged": self.latest.merged if self.latest else (),
            "left": [(person, signed(totals.get(person.key, 0))) for person in left],
            "last_page": -(-self.session.row_count // SHEET_PAGE),
        }
        return render_to_string("play/session/board.html", context)

    def news(self) -> str:
        """The latest change to a hand, for screen readers."""
        change = self.latest
        if change is None or change.topic != "hand":
            return ""
        hand = describe_hand(change.after or change.before, self.roster)
        totals = ", ".join(
            f"{person.name} {signed(self.session.totals.get(person.key, 0))}"
            for person in self.roster.each(self.session.seats)
        )
        return f"{hand_headline(change)}. {hand}. {totals}"

    def undo_bar(self) -> str:
        return undo_bar(self.latest, self.roster)

    @property
    def last_dealt(self) -> Hand | None:
        return next((hand for hand in self.hands if hand.kind != Kind.ADJUSTMENT), None)

    def last_hand(self) -> str:
        return tell_hand(self.hands[0], self.roster) if self.hands else ""

    def state(self, link: str = "", *, with_whole_copy: bool = False) -> dict[str, Any]:
        """Without a `link`, its addresses are relative to the main screen."""
        return self._state(None if with_whole_copy else max(self.session.version - 1, 0), link)

    def state_for(self, request: HttpRequest) -> dict[str, Any]:
        """A phone says which version its copy has, or leaves that blank if it has none."""
        has = request.GET.get("has")
        return self.state() if has is None else self._state(whole_number(has))

    def _state(self, since: int | None, link: str = "") -> dict[str, Any]:
        return {
            "version": self.session.version,
            "at": self.now.timestamp(),
            "html": self.html(link),
            "undo": self.undo_bar(),
            "news": self.news(),
            "title": str(self.session),
            "ended": self.session.ended_at is not None,
            "lastHand": self.last_hand(),
            "copy": copy_of(self.session, since, self.hands, self._changes),
        }
