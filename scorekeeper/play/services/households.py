"""Couples and families, who settle as one through the first of them."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import UNGUARDED, Guard

from ..models import Session
from .changes import Saved, Snapshot, change, fields_topic
from .money import check_people, player_keys


def check_households(households: Sequence[Sequence[str]], people: Collection[str]) -> None:
    named = [person for home in households for person in home]
    check_people(named, people, "households")
    if any(len(set(home)) < 2 for home in households):
        raise Refused("household_of_one", _("A couple needs two different people."), "households")
    if len(set(named)) < len(named):
        raise Refused("named_twice", _("A player is named twice."), "households")


def _check(session: Session) -> None:
    check_households(session.households, player_keys(session))


HOUSEHOLDS = fields_topic("households", ("households",), _check)


def set_households(
    session: Session, households: Sequence[Sequence[str]], guard: Guard = UNGUARDED
) -> Saved:
    wanted = {"households": [list(home) for home in households]}
    return change(session, HOUSEHOLDS, lambda session, before: wanted, guard)


def join_households(session: Session, head: str, other: str, guard: Guard = UNGUARDED) -> Saved:
    """From now on `head` settles for `other`, and for anybody who settled with either."""

    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        check_households([[head, other]], player_keys(session))
        theirs = [home for home in session.households if head in home or other in home]
        joined = dict.fromkeys([head, *(key for home in theirs for key in home), other])
        return {"households": [*(h for h in session.households if h not in theirs), list(joined)]}

    return change(session, HOUSEHOLDS, decide, guard)


def split_household(session: Session, member: str, guard: Guard = UNGUARDED) -> Saved:
    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        return {"households": [home for home in session.households if member not in home]}

    return change(session, HOUSEHOLDS, decide, guard)
