"""A stored club as a file."""

from collections import defaultdict
from collections.abc import Mapping

from scorekeeper.exchange.session_file import to_document
from scorekeeper.play.models import Session
from scorekeeper.play.services import read_evening

from ..models import ORDER_PLAYED, Club, Seat
from ..results.refresh import locked_club
from ..services.seasons import SEASON_FIELDS
from .schema import FORMAT, ClubPart, DefaultsPart, EveningPart, MemberPart, PaymentPart, SeasonPart


def club_json(club: Club) -> bytes:
    """Only one evening at a time is held as objects, which take many times the text's memory."""
    with locked_club(club) as club:
        part = _without_evenings(club)
        evenings = list(
            club.evenings.order_by(*ORDER_PLAYED).values_list("pk", "session", "paid_elsewhere")
        )
        members: defaultdict[int, dict[str, str]] = defaultdict(dict)
        seats = Seat.objects.filter(evening__club=club)
        for evening_id, player, name in seats.values_list("evening", "player", "member__name"):
            members[evening_id][player] = name
    # Years of hands are read outside the lock, so that tonight's tables can go on.
    written = b",".join(
        _evening(session, members[evening_id], paid_elsewhere).model_dump_json().encode()
        for evening_id, session_id, paid_elsewhere in evenings
        if (session := Session.objects.filter(pk=session_id).first())
    )
    head = part.model_dump_json(exclude={"evenings"}).removesuffix("}")
    return b'%s,"evenings":[%s]}' % (head.encode(), written)


def _without_evenings(club: Club) -> ClubPart:
    payments = club.payments.filter(removed=False).select_related("payer", "payee")
    return ClubPart(
        club_format=FORMAT,
        name=club.name,
        time_zone=club.time_zone,
        min_hands=club.min_hands,
        defaults=DefaultsPart(**{name: getattr(club, name) for name in DefaultsPart.model_fields}),
        members=[
            MemberPart.model_validate(member)
            for member in club.members.values("name", "status", "spellings")
        ],
        seasons=[SeasonPart.model_validate(s) for s in club.seasons.values(*SEASON_FIELDS)],
        evenings=[],
        payments=[
            PaymentPart(
                payer=payment.payer.name,
                payee=payment.payee.name,
                cents=payment.cents,
                currency=payment.currency,
                paid_at=payment.paid_at,
            )
            for payment in payments
        ],
    )


def _evening(session: Session, members: Mapping[str, str], paid_elsewhere: bool) -> EveningPart:
    return EveningPart(
        session=to_document(read_evening(session)),
        members={p.name: members[p.key] for p in session.players.all() if p.key in members},
        tab="paid_elsewhere" if paid_elsewhere else "covered" if session.on_tab else "open",
    )
