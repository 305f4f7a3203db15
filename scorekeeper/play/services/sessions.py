"""A session's settings, its end, its links and its deletion."""

from dataclasses import asdict, fields, replace
from datetime import datetime

from babel.numbers import is_currency
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.settling.amounts import MAX_CENTS

from .. import limits
from ..errors import Refused
from ..evening import Settings
from ..models import Ending, Session, new_link
from ..names import clean_text
from .writing import (
    UNGUARDED,
    Guard,
    Receipt,
    Snapshot,
    Topic,
    announce,
    change,
    fields_topic,
    locked,
    record,
)

COINS = (1, 10, 50, 100)
MAX_ENDING_VALUE = 1_000_000

SETTING_FIELDS = tuple(field.name for field in fields(Settings))
SETTINGS = fields_topic("settings", SETTING_FIELDS)
TAB = fields_topic("tab", ("on_tab",))


def settings_of(session: Session) -> Settings:
    return Settings(**{name: getattr(session, name) for name in SETTING_FIELDS})


def clean_settings(settings: Settings) -> Settings:
    """Checked settings. A stake of 0 is no stake."""
    if not is_currency(settings.currency):
        message = _("Give the currency as a code of three capitals, such as EUR.")
        raise Refused("unknown_currency", message, "currency")
    if settings.coin_cents not in COINS:
        raise Refused("unknown_coin", _("Round to 0.01, 0.10, 0.50 or 1."), "coin")
    if settings.stake_cents:
        check_cents(settings.stake_cents, "stake")
    if settings.cap_cents is not None:
        check_cents(settings.cap_cents, "cap")
    if settings.ending not in Ending.values:
        raise Refused("unknown_ending", _("Choose how the session ends."), "ending")
    if settings.ending and not 1 <= settings.ending_value <= MAX_ENDING_VALUE:
        raise Refused("ending_value", _("Enter a number above zero."), "ending_value")
    return replace(
        settings,
        title=clean_text(settings.title, limits.TITLE_LENGTH, "title"),
        stake_cents=settings.stake_cents or None,
        ending_value=settings.ending_value if settings.ending else 0,
    )


def check_cents(cents: int, field: str, most: int = MAX_CENTS) -> None:
    if cents <= 0:
        raise Refused("not_positive", _("Enter an amount above zero."), field)
    if cents > most:
        raise Refused("too_large", _("That amount is too large."), field)


def change_settings(session: Session, settings: Settings, guard: Guard = UNGUARDED) -> Receipt:
    wanted = asdict(clean_settings(settings))
    return change(session, SETTINGS, lambda session, before: wanted, guard)


def call_last_round(session: Session, guard: Guard = UNGUARDED) -> Receipt:
    """End after everybody has dealt once more."""

    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        last_deal = session.deals_moved + len(session.seats)
        return (before or {}) | {"ending": Ending.ROUND.value, "ending_value": last_deal}

    return change(session, SETTINGS, decide, guard)


def set_on_tab(session: Session, on_tab: bool) -> Receipt:
    """Mark that what is unpaid here is settled on a club's tab instead."""
    return change(session, TAB, lambda session, before: {"on_tab": on_tab}, UNGUARDED)


def _read_status(session: Session, uid: str) -> Snapshot:
    return {"ended_at": session.ended_at.isoformat() if session.ended_at else None}


def _write_status(
    session: Session, uid: str, before: Snapshot | None, after: Snapshot | None
) -> None:
    ended_at = (after or {})["ended_at"]
    session.ended_at = datetime.fromisoformat(ended_at) if ended_at else None


STATUS = Topic("status", _read_status, _write_status)


def end_session(session: Session, guard: Guard = UNGUARDED) -> Receipt:
    def decide(session: Session, before: Snapshot | None) -> Snapshot | None:
        return before if session.ended_at else {"ended_at": timezone.now().isoformat()}

    return change(session, STATUS, decide, guard)


def reopen_session(session: Session, guard: Guard = UNGUARDED) -> Receipt:
    return change(session, STATUS, lambda session, before: {"ended_at": None}, guard)


def reopen_locked(session: Session) -> None:
    record(session, STATUS, "", _read_status(session, ""), {"ended_at": None})


def _write_link(
    session: Session, uid: str, before: Snapshot | None, after: Snapshot | None
) -> None:
    setattr(session, f"{uid}_link", new_link())
    if uid == "watch":
        session.recap_link = new_link()
    # A resent creation form leads to the keeper's link, so it would undo the replacement.
    session.creation_key = new_link()


# The history says that a link was replaced, and never holds a link.
LINKS = Topic("links", lambda session, uid: None, _write_link)


def replace_link(session: Session, *, keeper: bool) -> Receipt:
    with locked(session) as session:
        return record(session, LINKS, "keeper" if keeper else "watch", None, {})


def delete_session(session: Session) -> None:
    """Delete a session and its history for good."""
    with locked(session) as session:
        announce(session)
        session.delete()
