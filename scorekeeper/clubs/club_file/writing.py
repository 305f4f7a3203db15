"""A stored club as a file."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from scorekeeper.common.models import snapshot
from scorekeeper.common.numbers import as_json_number, as_text
from scorekeeper.exchange.session_file import to_document
from scorekeeper.play.models import Session
from scorekeeper.play.services import read_session

from ..models import ORDER_PLAYED, Club, ClubEvening, Season, Seat
from ..services.households import households_of
from ..services.seasons import SEASON_FIELDS
from .schema import (
    FORMAT,
    BonusFields,
    ClubFields,
    DefaultsFields,
    EveningFields,
    MemberFields,
    NightFields,
    PaymentFields,
    SeasonFields,
    TournamentFields,
)


class SeatRow(NamedTuple):
    player: str
    name: str
    points: int
    place: int | None


def club_json(club: Club) -> bytes:
    """Only one evening at a time is held as objects, which take many times the text's memory."""
    with snapshot(club) as club:
        part = _without_evenings(club)
        evenings = list(club.evenings.order_by(*ORDER_PLAYED).defer("contests", "ratings_before"))
        seats: defaultdict[int, list[SeatRow]] = defaultdict(list)
        stored = Seat.objects.filter(evening__club=club).order_by("pk")
        for row in stored.values_list("evening", "player", "member__name", "points", "place"):
            seats[row[0]].append(SeatRow(*row[1:]))
        written = b",".join(
            described.model_dump_json(exclude_unset=True).encode()
            for evening in evenings
            if (described := _evening(evening, seats[evening.pk]))
        )
    head = part.model_dump_json(exclude={"evenings"}).removesuffix("}")
    return b'%s,"evenings":[%s]}' % (head.encode(), written)


def _without_evenings(club: Club) -> ClubFields:
    payments = club.payments.filter(removed=False).select_related("payer", "payee")
    return ClubFields(
        club_format=FORMAT,
        name=club.name,
        time_zone=club.time_zone,
        min_hands=club.min_hands,
        defaults=DefaultsFields(
            **{name: getattr(club, name) for name in DefaultsFields.model_fields}
        ),
        members=[
            MemberFields.model_validate(member)
            for member in club.members.values("name", "status", "spellings")
        ],
        households=[[member.name for member in home] for home in households_of(club)],
        seasons=[_season(season) for season in club.seasons.all()],
        nights=_nights(club),
        evenings=[],
        payments=[
            PaymentFields(
                payer=payment.payer.name if payment.payer else None,
                payee=payment.payee.name if payment.payee else None,
                label=payment.label,
                cents=payment.cents,
                currency=payment.currency,
                paid_at=payment.paid_at,
            )
            for payment in payments
        ],
    )


def _season(season: Season) -> SeasonFields:
    fields = {name: getattr(season, name) for name in SEASON_FIELDS}
    fields["score_share"] = as_text(season.score_share)
    return SeasonFields.model_validate(fields, strict=False)


def _nights(club: Club) -> list[NightFields]:
    nights: dict[date, NightFields] = {}
    for night, name in club.jokers.values_list("night", "member__name"):
        nights.setdefault(night, NightFields(date=night)).jokers.append(name)
    for bonus in club.bonuses.select_related("member"):
        part = BonusFields(
            name=bonus.member.name, points=as_json_number(bonus.points), note=bonus.note
        )
        nights.setdefault(bonus.night, NightFields(date=bonus.night)).bonuses.append(part)
    return [nights[night] for night in sorted(nights)]


def _evening(evening: ClubEvening, seats: Sequence[SeatRow]) -> EveningFields | None:
    part = EveningFields(night=evening.played_on)
    if evening.imported_as:
        part.imported_as = evening.imported_as
    if evening.is_result:
        part.results = {seat.name: seat.points for seat in seats}
        part.variant = evening.variant
        if evening.is_tournament:
            places = {seat.name: seat.place for seat in seats if seat.place}
            part.tournament = TournamentFields(title=evening.title, places=places)
        # Corrections can leave a tournament without anybody who played.
        return part if seats else None
    if (session := Session.objects.filter(pk=evening.session_id or 0).first()) is None:
        return None
    members = {seat.player: seat.name for seat in seats}
    part.session = to_document(read_session(session))
    part.members = {p.name: members[p.key] for p in session.players.all() if p.key in members}
    covered: Literal["covered", "open"] = "covered" if session.on_tab else "open"
    part.tab = "paid_elsewhere" if evening.paid_elsewhere else covered
    return part
