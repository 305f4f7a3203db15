"""The history in words: what each change was, and what stood there before."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scorekeeper.common.formats import money
from scorekeeper.scoring import Call

from ..entry_json import from_record
from ..evening import Settings
from ..models import Change
from ..roster import Roster
from ..services.changes import Snapshot
from .hands import describe_contract, describe_hand, describe_payment, hand_headline
from .rules import rules_in_words
from .settings import settings_in_words


@dataclass(frozen=True)
class HistoryItem:
    headline: str
    before: str = ""
    after: str = ""


def _contract(state: Snapshot, roster: Roster) -> str:
    call = from_record(state["announced"]) if state["announced"] else None
    return describe_contract(call, roster) if isinstance(call, Call) else ""


def _table(state: Snapshot, roster: Roster) -> str:
    names = state["names"]
    dealer = _("%(dealer)s deals") % {"dealer": names[state["dealer"]]}
    return f"{', '.join(names[key] for key in state['seats'])}; {dealer}"


def _cost(state: Snapshot, roster: Roster) -> str:
    return _("%(label)s: %(payer)s paid %(amount)s for %(sharers)s") % {
        "label": state["label"] or _("Cost"),
        "payer": roster[state["payer"]].name,
        "amount": money(state["cents"], roster.session.currency),
        "sharers": roster.listed(state["sharers"]),
    }


DESCRIBERS: dict[str, Callable[[Snapshot, Roster], str]] = {
    "hand": describe_hand,
    "contract": _contract,
    "table": _table,
    "settings": lambda state, roster: settings_in_words(Settings.from_fields(state)),
    "cost": _cost,
    "payment": lambda s, roster: describe_payment(s["payer"], s["payee"], s["cents"], roster),
}


def _rules(change: Change, roster: Roster) -> HistoryItem:
    session = roster.session
    old, new = (
        rules_in_words(session.game, session.rules_at(state["rule_set"]))
        for state in (change.before, change.after)
    )
    whole_evening = bool(change.after["hands"])
    return HistoryItem(
        _("Rules changed for earlier hands too") if whole_evening else _("Rules changed"),
        "; ".join(": ".join(line) for line in old if line not in new),
        "; ".join(": ".join(line) for line in new if line not in old),
    )


def _headline(change: Change) -> str:
    after = change.after or {}
    if change.topic == "hand":
        return hand_headline(change)
    return {
        "contract": _("Contract shown") if after.get("announced") else _("Contract withdrawn"),
        "table": _("Players changed"),
        "settings": _("Settings changed"),
        "status": _("Session ended") if after.get("ended_at") else _("Session reopened"),
        "cost": _("Cost saved") if after else _("Cost removed"),
        "payment": _("Payment recorded") if after else _("Payment removed"),
        "tab": _("Put on the club's tab") if after.get("on_tab") else _("Taken off the club's tab"),
        "links": _("Link replaced"),
    }[change.topic]


def describe_change(change: Change, roster: Roster) -> HistoryItem:
    if change.topic == "rules":
        return _rules(change, roster)
    describe = DESCRIBERS.get(change.topic)
    states = (change.before, change.after)
    return HistoryItem(
        _headline(change), *(describe(s, roster) if describe and s else "" for s in states)
    )
