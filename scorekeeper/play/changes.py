"""The history in words: what each change was, and what stood there before."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scorekeeper.scoring import Call

from .describe import describe_contract, describe_hand, describe_payment, hand_headline
from .evening import Settings
from .forms.rules import rules_in_words
from .forms.settings import settings_in_words
from .models import Change
from .records import from_record
from .roster import Roster
from .services.writing import Snapshot
from .words import money


@dataclass(frozen=True)
class Told:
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


TELLERS: dict[str, Callable[[Snapshot, Roster], str]] = {
    "hand": describe_hand,
    "contract": _contract,
    "table": _table,
    "settings": lambda state, roster: settings_in_words(Settings(**state)),
    "cost": _cost,
    "payment": lambda s, roster: describe_payment(s["payer"], s["payee"], s["cents"], roster),
}


def _rules(change: Change, roster: Roster) -> Told:
    session = roster.session
    old, new = (
        rules_in_words(session.game, session.rules_at(state["rule_set"]))
        for state in (change.before, change.after)
    )
    whole_evening = bool(change.after["hands"])
    return Told(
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


def describe_change(change: Change, roster: Roster) -> Told:
    if change.topic == "rules":
        return _rules(change, roster)
    tell = TELLERS.get(change.topic)
    states = (change.before, change.after)
    return Told(_headline(change), *(tell(s, roster) if tell and s else "" for s in states))
