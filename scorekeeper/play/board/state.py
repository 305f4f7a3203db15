"""The state of a session as every open phone receives it. It holds no link."""

from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from scorekeeper.common.formats import signed
from scorekeeper.common.idempotency import digest
from scorekeeper.scoring import Call
from scorekeeper.scoring.seating import line_up, sides_of
from scorekeeper.scoring.sides import race_totals

from ..entry.fields import values_of
from ..entry_json import from_record
from ..models import Session
from ..roster import Person, Roster
from ..wording.hands import (
    describe_contract,
    describe_entry,
    describe_hand,
    describe_lineup,
    hand_headline,
)
from .grid import PHONE_COLUMNS, SHEET_PAGE, grid_context
from .progress import progress_of

RECENT_ROWS = 12


class Board:
    """The top of the main screen: notices, totals and the latest rows."""

    def __init__(self, session: Session) -> None:
        self.session = session
        shown = (session.row_count - RECENT_ROWS + 1, session.row_count)
        self.hands = list(session.hands.whole().filter(position__range=shown).reverse())
        self.latest = session.changes.filter(version=session.version).first()
        # Read last, so that it names everybody in the rows even if a write lands in between.
        self.roster = Roster(session)
        self.table = session.table
        self.now = timezone.now()

    @property
    def contract(self) -> Call | None:
        call = from_record(self.session.announced) if self.session.announced else None
        return call if isinstance(call, Call) else None

    def notices(self) -> dict[str, Any]:
        """What the table needs to know about the hand being played."""
        table, roster, contract = self.table, self.roster, self.contract
        dealer = (contract and contract.dealer) or table.dealer
        out = contract.out if contract else None
        counts = race_totals(table.race, table.seats) if table.rules.target else ()
        return {
            "session": self.session,
            "lineup": describe_lineup(
                line_up(table.variant, table.rules, table.seats, dealer, out), roster
            ),
            "contract": describe_contract(contract, roster) if contract else "",
            "multiplier": (contract and contract.multiplier) or table.carry,
            "progress": progress_of(self.session, roster, self.now),
            "target": table.rules.target,
            "race": [
                {"people": roster.each(side), "count": count}
                for side, count in zip(sides_of(table.seats), counts, strict=False)
            ],
        }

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
        context = self.notices() | grid_context(self.hands, columns, totals)
        context |= {
            "link": link,
            "left": [(person, signed(totals.get(person.key, 0))) for person in left],
            "last_page": -(-self.session.row_count // SHEET_PAGE),
            "has_more": self.session.row_count > len(self.hands),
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

    def undo_strip(self) -> str:
        """The line with Undo and Redo. Its buttons submit a form that only a keeper's page has."""
        change, last = self.latest, self.hands[0] if self.hands else None
        context: dict[str, Any] = {"version": self.session.version, "last": last}
        if change and change.topic == "hand":
            at_the_end = change.before is None and last is not None and last.uid == change.uid
            if not at_the_end:
                text = describe_hand(change.after or change.before, self.roster)
                context |= {"headline": hand_headline(change), "text": text}
                context["redo" if change.after is None else "revert"] = True
        if last and "text" not in context:
            context["text"] = describe_entry(last.entry, last.seats, self.roster)
        return render_to_string("play/session/undo.html", context)

    def state(self, link: str = "") -> dict[str, Any]:
        """Without a `link`, its addresses are relative to the main screen."""
        session, table, contract = self.session, self.table, self.contract
        rules = session.rule_sets[session.rule_set]
        return {
            "version": session.version,
            "at": self.now.timestamp(),
            "html": self.html(link),
            "undo": self.undo_strip(),
            "news": self.news(),
            "title": str(session),
            "ended": session.ended_at is not None,
            # When this differs, the entry form has to be fetched again.
            "layout": digest(session.seats, self.roster.names, rules, session.stake_cents)[:12],
            "rows": session.row_count,
            "uids": [hand.uid for hand in self.hands],
            "totals": session.totals,
            "dealer": session.dealer,
            "carry": session.carry,
            "race": race_totals(table.race, table.seats) if table.rules.target else [],
            "contract": values_of(contract, table, settled=False) if contract else None,
        }
