"""Creating a session from plain values, and reading one back."""

from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper import settling
from scorekeeper.scoring import Row, Rules, Table, rules_as_dict
from scorekeeper.scoring.seating import DUMMIES

from .. import limits
from ..errors import Refused
from ..evening import Evening, Line, SharedCost, score_evening
from ..models import Contract, Cost, Hand, Outcome, Payment, Player, Session, new_link, new_uid
from ..names import clean_names, clean_text, fold
from ..records import renamed
from ..roster import Roster
from ..words import rule_errors_in_words
from .hands import check_row_count
from .house_rules import rule_set_number
from .ledger import fill, tally
from .money import check_count, clean_cost, clean_payment
from .sessions import clean_settings, settings_of
from .writing import digest

YEARS = range(1900, 3000)


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def _renamed_evening(evening: Evening, new_name: Callable[[str], str]) -> Evening:
    def each(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return None if names is None else tuple(map(new_name, names))

    return replace(
        evening,
        players=each(evening.players) or (),
        seats=each(evening.seats),
        lines=tuple(
            replace(line, entry=renamed(line.entry, new_name), seats=each(line.seats))
            for line in evening.lines
        ),
        costs=tuple(
            replace(cost, payer=new_name(cost.payer), sharers=each(cost.sharers) or ())
            for cost in evening.costs
        ),
        payments=tuple(
            replace(payment, payer=new_name(payment.payer), payee=new_name(payment.payee))
            for payment in evening.payments
        ),
        next_seats=each(evening.next_seats),
        next_dealer=None if evening.next_dealer is None else new_name(evening.next_dealer),
    )


def _check_time(moment: datetime | None, field: str) -> None:
    if moment is not None and (moment.tzinfo is None or moment.year not in YEARS):
        message = _("Give a time between the years 1900 and 2999, with its offset from UTC.")
        raise Refused("bad_time", message, field)


def check_evening(evening: Evening) -> tuple[Evening, list[Row], Table]:
    """The evening with its texts cleaned, its rows scored, and the table after them.

    Needs no database. Names match whatever their letter case. Raises `Refused`.
    """
    players = clean_names(evening.players)
    check_row_count(len(evening.lines), "hands")
    if evening.time_zone not in time_zones():
        message = _("Name a time zone such as Europe/Rome.")
        raise Refused("unknown_time_zone", message, "time_zone")
    _check_time(evening.started_at, "started_at")
    _check_time(evening.ended_at, "ended_at")
    spellings = {fold(name): name for name in (*players, *DUMMIES)}
    spellings |= {fold(raw): name for raw, name in zip(evening.players, players, strict=True)}
    raw_lines = evening.lines
    evening = _renamed_evening(evening, lambda name: spellings.get(fold(name), name))

    lines = []
    for number, (raw, line) in enumerate(zip(raw_lines, evening.lines, strict=True), start=1):
        try:
            lines.append(_checked_line(raw, line))
        except Refused as refusal:
            refusal.row = number
            raise
    check_count(len(evening.costs), limits.COSTS)
    check_count(len(evening.payments), limits.PAYMENTS)
    for payment in evening.payments:
        clean_payment(payment.payer, payment.payee, payment.cents, players)
    costs = [clean_cost(cost, players) for cost in evening.costs]
    evening = replace(
        evening,
        settings=clean_settings(evening.settings),
        lines=tuple(lines),
        costs=tuple(
            SharedCost(c["label"], c["payer"], c["cents"], (*c["sharers"],)) for c in costs
        ),
    )
    with rule_errors_in_words():
        return evening, *score_evening(evening)


def _checked_line(raw: Line, line: Line) -> Line:
    _check_time(line.played_at, "played_at")
    for name, field in (("scores", "scores"), ("amounts", "adjustment")):
        if len(getattr(raw.entry, name, ())) != len(getattr(line.entry, name, ())):
            raise Refused("named_twice", _("A player is named twice."), field)
    return replace(line, note=clean_text(line.note, limits.NOTE_LENGTH, "note"))


def store_evening(evening: Evening, key: str = "") -> Session:
    """Create a session, all or nothing. The same secret `key` again gives the same session."""
    evening, _rows, _table = check_evening(evening)
    creation_key = digest(key) if key else new_link()
    if key and (earlier := Session.objects.filter(creation_key=creation_key).first()):
        return earlier
    try:
        with transaction.atomic():
            return _store(evening, creation_key)
    except IntegrityError:
        # A double tap: the other request got there between our look and our insert.
        if key and (earlier := Session.objects.filter(creation_key=creation_key).first()):
            return earlier
        raise


def _store(named: Evening, creation_key: str) -> Session:
    keys = {name: f"p{number}" for number, name in enumerate(named.players)}
    evening = _renamed_evening(named, lambda name: keys.get(name, name))
    rows, table = score_evening(evening)
    started_at = (evening.started_at or timezone.now()).astimezone(UTC)
    session = Session(
        creation_key=creation_key,
        variant=evening.variant,
        time_zone=evening.time_zone,
        started_at=started_at,
        played_on=started_at.astimezone(ZoneInfo(evening.time_zone)).date(),
        ended_at=evening.ended_at,
        seats=list(table.seats),
        dealer=table.dealer,
        **asdict(evening.settings),
    )

    @cache
    def number_of(rules: Rules) -> int:
        return rule_set_number(session, rules_as_dict(table.variant, rules))

    hands = [
        Hand(
            session=session,
            uid=new_uid(),
            position=position,
            note=line.note,
            played_at=line.played_at,
            added_in=0,
            rule_set=number_of(row.after.rules),
        )
        for position, (line, row) in enumerate(zip(evening.lines, rows, strict=True), start=1)
    ]
    parts = [fill(hand, row) for hand, row in zip(hands, rows, strict=True)]
    session.rule_set = number_of(table.rules)
    tally(session, hands)
    session.save()
    Player.objects.bulk_create(
        Player(session=session, number=number, name=name)
        for number, name in enumerate(named.players)
    )
    Hand.objects.bulk_create(hands)
    Contract.objects.bulk_create(contract for contract, _outcome in parts if contract)
    Outcome.objects.bulk_create(outcome for _contract, outcome in parts if outcome)
    Cost.objects.bulk_create(
        Cost(session=session, uid=new_uid(), **asdict(cost)) for cost in evening.costs
    )
    Payment.objects.bulk_create(
        Payment(session=session, uid=new_uid(), **asdict(payment)) for payment in evening.payments
    )
    return session


def read_evening(session: Session) -> Evening:
    """A stored session as plain values. Storing them again gives the same sheet and money."""
    roster = Roster(session)
    hands = list(session.hands.whole())
    seats, rule_set = (
        (hands[0].seats, hands[0].rule_set) if hands else (session.seats, session.rule_set)
    )
    players = tuple(person.key for person in roster.people)
    evening = Evening(
        variant=session.variant,
        players=players,
        rules=session.rule_sets[rule_set],
        settings=settings_of(session),
        seats=None if tuple(seats) == players else tuple(seats),
        costs=tuple(
            SharedCost(cost.label, cost.payer, cost.cents, tuple(cost.sharers))
            for cost in session.costs.all()
        ),
        payments=tuple(settling.Payment(p.payer, p.payee, p.cents) for p in session.payments.all()),
        time_zone=session.time_zone,
        started_at=session.started_at,
        ended_at=session.ended_at,
        next_dealer=session.dealer,
    )
    lines = []
    for hand in hands:
        lines.append(
            Line(
                hand.entry,
                seats=None if hand.seats == seats else tuple(hand.seats),
                rules=None if hand.rule_set == rule_set else session.rule_sets[hand.rule_set],
                note=hand.note,
                played_at=hand.played_at,
            )
        )
        seats, rule_set = hand.seats, hand.rule_set
    evening = replace(
        evening,
        lines=tuple(lines),
        next_seats=None if session.seats == seats else tuple(session.seats),
        next_rules=None if session.rule_set == rule_set else session.rule_sets[session.rule_set],
    )
    return _renamed_evening(evening, roster.names.__getitem__)
