"""A session as plain values: checking them, and reading them back."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from scorekeeper import settling
from scorekeeper.common.errors import Refused
from scorekeeper.common.names import clean_text, fold
from scorekeeper.common.times import check_time, check_zone
from scorekeeper.scoring import Row, Table
from scorekeeper.scoring.seating import DUMMIES, check_seated

from .. import limits
from ..entry_json import renamed
from ..models import Ending, Session
from ..roster import Roster
from ..session_data import SessionData, SharedCost, WrittenRow, score_session_data
from ..wording.faults import rule_errors_in_words
from .households import check_households
from .money import check_count, check_payment_among, clean_cost
from .rows import check_row_count
from .seats import clean_players, clean_short_names
from .sessions import clean_settings


def renamed_session_data(data: SessionData, new_name: Callable[[str], str]) -> SessionData:
    def each(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return None if names is None else tuple(map(new_name, names))

    return replace(
        data,
        players=each(data.players) or (),
        seats=each(data.seats),
        rows=tuple(
            replace(written, entry=renamed(written.entry, new_name), seats=each(written.seats))
            for written in data.rows
        ),
        costs=tuple(
            replace(cost, payer=new_name(cost.payer), sharers=each(cost.sharers) or ())
            for cost in data.costs
        ),
        payments=tuple(
            replace(payment, payer=new_name(payment.payer), payee=new_name(payment.payee))
            for payment in data.payments
        ),
        households=tuple(each(home) or () for home in data.households),
        next_seats=each(data.next_seats),
        next_dealer=None if data.next_dealer is None else new_name(data.next_dealer),
        short_names={new_name(name): short for name, short in data.short_names.items()},
    )


def check_session_data(data: SessionData) -> tuple[SessionData, list[Row], Table]:
    """Cleans the texts and scores the rows. Also returns the rows, and the table after them.

    Needs no database. Names match whatever their letter case. Raises `Refused`.
    """
    players = clean_players(data.players)
    check_row_count(len(data.rows), "hands")
    check_zone(data.time_zone)
    check_time(data.started_at, "started_at")
    check_time(data.ended_at, "ended_at")
    spellings = {fold(name): name for name in (*players, *DUMMIES)}
    spellings |= {fold(raw): name for raw, name in zip(data.players, players, strict=True)}
    raw_rows = data.rows
    data = renamed_session_data(data, lambda name: spellings.get(fold(name), name))

    rows = []
    for number, (raw, written) in enumerate(zip(raw_rows, data.rows, strict=True), start=1):
        try:
            rows.append(_checked_row(raw, written))
        except Refused as refusal:
            refusal.row = number
            raise
    check_count(len(data.costs), limits.COSTS)
    check_count(len(data.payments), limits.PAYMENTS)
    for payment in data.payments:
        check_payment_among(payment.payer, payment.payee, payment.cents, players)
    check_households(data.households, players)
    costs = tuple(clean_cost(cost, players) for cost in data.costs)
    data = replace(
        data,
        settings=clean_settings(data.settings),
        rows=tuple(rows),
        short_names=clean_short_names(data.short_names),
        costs=costs,
    )
    with rule_errors_in_words():
        for name in data.short_names:
            check_seated("short_names", name, players)
        return data, *score_session_data(data)


def _checked_row(raw: WrittenRow, written: WrittenRow) -> WrittenRow:
    check_time(written.played_at, "played_at")
    for name, field in (("scores", "scores"), ("amounts", "adjustment")):
        if len(getattr(raw.entry, name, ())) != len(getattr(written.entry, name, ())):
            raise Refused("named_twice", _("A player is named twice."), field)
    return replace(written, note=clean_text(written.note, limits.NOTE_LENGTH, "note"))


def rematch_of(session: Session, players: Iterable[str], time_zone: str) -> SessionData:
    """A new session with the rules, stake, households and short names that this one ended with.

    `players` are the names of those seated, in order. A club may spell them differently.
    """
    settings = replace(session.settings, played_on=None)
    if settings.ending == Ending.ROUND:
        settings = replace(settings, ending="")
    rules = session.rule_sets[session.rule_set]
    players = tuple(players)
    names = dict(zip(session.seats, players, strict=False))
    homes = [tuple(names[key] for key in home if key in names) for home in session.households]
    households = tuple(home for home in homes if len(home) > 1)
    return SessionData(
        session.variant,
        players,
        rules,
        settings,
        time_zone=time_zone,
        households=households,
        short_names={names[key]: short for key, short in _chosen(session).items() if key in names},
    )


def _chosen(session: Session) -> dict[str, str]:
    return {player.key: player.short_name for player in session.players.all() if player.short_name}


def read_session(session: Session, also_paid: Iterable[settling.Payment] = ()) -> SessionData:
    """A stored session as plain values. Storing them again gives the same sheet and money."""
    roster = Roster(session)
    hands = list(session.hands.whole())
    # Each row says only what has changed since the one above it.
    first = hands[0] if hands else session
    seats, rule_set, rows = first.seats, first.rule_set, []
    for hand in hands:
        rows.append(
            WrittenRow(
                hand.entry,
                seats=None if hand.seats == seats else tuple(hand.seats),
                rules=None if hand.rule_set == rule_set else session.rule_sets[hand.rule_set],
                note=hand.note,
                played_at=hand.played_at,
            )
        )
        seats, rule_set = hand.seats, hand.rule_set
    players = tuple(person.key for person in roster.people)
    paid = (settling.Payment(p.payer, p.payee, p.cents) for p in session.payments.all())
    data = SessionData(
        variant=session.variant,
        players=players,
        rules=session.rule_sets[first.rule_set],
        settings=session.settings,
        seats=None if tuple(first.seats) == players else tuple(first.seats),
        rows=tuple(rows),
        costs=tuple(
            SharedCost(cost.label, cost.payer, cost.cents, tuple(cost.sharers), cost.losers)
            for cost in session.costs.all()
        ),
        payments=(*paid, *also_paid),
        time_zone=session.time_zone,
        started_at=session.started_at,
        ended_at=session.ended_at,
        next_seats=None if session.seats == seats else tuple(session.seats),
        next_dealer=session.dealer,
        next_rules=None if session.rule_set == rule_set else session.rule_sets[session.rule_set],
        households=tuple(map(tuple, session.households)),
        short_names=_chosen(session),
    )
    return renamed_session_data(data, lambda key: roster.names.get(key, key))
