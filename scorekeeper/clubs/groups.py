"""What `play` asks about the account that a session shares. See `play.ledger.Groups`."""

from dataclasses import replace

from django.http import HttpRequest

from scorekeeper import settling
from scorekeeper.common.http import whole_number
from scorekeeper.common.idempotency import Guard, find_receipt
from scorekeeper.common.names import fold, not_at_table
from scorekeeper.play.ledger import NamedPayment
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster

from . import services
from .access import ClubVisit
from .models import ClubEvening, Kind, Seat, TabPayment
from .tab import has_money
from .tab.ledger import EveningLedger, SharedLedger

NEW_GROUP = "new"


def evening_of(session: Session) -> ClubEvening | None:
    """None while its club is in the trash."""
    evenings = ClubEvening.with_deleted.filter(session=session, club__deleted_at=None)
    unread = ("contests", "ratings_before", "club__ratings")
    return evenings.select_related("club").defer(*unread).first()


def _is_alone(evening: ClubEvening) -> bool:
    """Whether it is all that a chain has, as after a rematch was called off."""
    club = evening.club
    counting = Session.objects.filter(club_evening__club=club, is_withdrawn=False)
    return club.is_chain and not (
        counting.exclude(club_evening=evening).exists()
        or club.payments.filter(removed=False).exists()
        or club.costs.exists()
    )


def ledger_of(roster: Roster) -> EveningLedger:
    evening = None if roster.session.host else evening_of(roster.session)
    if evening is None or _is_alone(evening) or not has_money(evening.club):
        return EveningLedger(roster, evening)
    return SharedLedger(roster, evening)


def payments_for(session: Session) -> list[settling.Payment]:
    paid = TabPayment.objects.filter(for_evening__session=session, removed=False)
    if not (rows := list(paid.values_list("payer", "payee", "cents"))):
        return []
    keys: dict[int | None, str] = {None: settling.KITTY}
    keys.update(Seat.objects.filter(evening__session=session).values_list("member", "player"))
    return [
        settling.Payment(keys[payer], keys[payee], cents)
        for payer, payee, cents in rows
        if payer in keys and payee in keys
    ]


def _member_named(ledger: SharedLedger, name: str) -> int:
    person = ledger.roster.find(name)
    member = person and ledger.members.get(person.key)
    member = member or next((m for m in ledger.people if fold(m.name) == fold(name)), None)
    if member is None:
        raise not_at_table(name)
    return member.pk


def pay_on_tab(ledger: SharedLedger, payment: NamedPayment, guard: Guard) -> None:
    if find_receipt(club := ledger.club, guard):
        return
    names = (payment.payer, payment.payee)
    payer, payee = (_member_named(ledger, name) if name else None for name in names)
    ledger.check_may_record(payer, payee)
    alike = club.payments.filter(payer=payer, payee=payee, currency=payment.currency[:3])
    # A tab does not know which phone noted a payment, so the phone says how many were its own.
    if guard.seen is not None:
        unseen = alike.filter(removed=False, number__gt=guard.seen).count()
        guard = replace(guard, seen=club.tab_version) if unseen <= payment.repeats else guard
    services.add_payment(
        club,
        payer,
        payee,
        payment.cents,
        payment.currency,
        guard,
        may_exceed=guard.seen is None,
        noted_at=ledger.evening,
    )


def take_back_on_tab(ledger: EveningLedger, guard: Guard) -> None:
    if ledger.evening and (receipt := find_receipt(club := ledger.evening.club, guard)):
        for paid in club.payments.filter(pk=receipt.result):
            services.remove_payment(club, paid.number)


def after_start(request: HttpRequest, session: Session) -> None:
    chosen = request.POST.getlist("settle")
    if not chosen:
        return
    ids = set(map(whole_number, chosen))
    kept = ClubVisit.kept(request, Kind.GROUP)
    if known := next((each for each in kept if each.club.pk in ids), None):
        services.add_evening(known.club, session)
    elif NEW_GROUP in chosen:
        club = services.found_from(session, [], session.uid, kind=Kind.GROUP)
        ClubVisit(club, club.keeper_link).remember(request)
