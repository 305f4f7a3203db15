"""Storing how somebody likes to be paid.

The histories hold only masked details, so those that are removed are gone.
"""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.idempotency import UNGUARDED, Guard, check_version, keep_receipt, write_once
from scorekeeper.common.models import ResultReceipt
from scorekeeper.play.models import Session
from scorekeeper.play.services.payment_details import note_payment_details

from ..models import Club, ClubEvening, Member, PaymentDetailsChange
from ..results.refresh import locked_club
from ..services import ensure_account
from ..services.members import member_of
from .details import Details, clean_details, masked, version_of

MOST_CHANGES = 200  # of one member


def history_line(member: Member, before: Details, after: Details) -> PaymentDetailsChange:
    """Not yet saved."""
    return PaymentDetailsChange(
        member=member,
        before=masked(before, unlike=after),
        after=masked(after, unlike=before),
        made_at=timezone.now(),
    )


def _is_past(evening: ClubEvening) -> bool:
    """Or whoever once kept a sheet could redirect people's money for ever."""
    later = evening.and_later().filter(session__deleted_at=None, is_result=False)
    if evening.session and not evening.session.ended_at:
        later = later.exclude(played_on=evening.played_on)
    return later.exclude(pk=evening.pk).exclude(session__row_count=0).exists()


def refusal_at_table(session: Session) -> Refused | None:
    """Why this session's keeper cannot change anybody's details, if so."""
    if (evening := ClubEvening.with_deleted.filter(session=session).first()) is None:
        return None
    club = evening.club
    if not club.is_informal:
        return Refused("organiser_only", _("In a club, only the organiser can change these."))
    if club.deleted_at:
        return Refused("in_trash", _("This evening's account is in the trash. Restore it first."))
    if _is_past(evening):
        return Refused("past_evening", _("These are changed from your latest evening."))
    return None


def save_details(
    club: Club,
    member_id: int,
    typed: Details,
    guard: Guard = UNGUARDED,
    *,
    noted_at: Session | None = None,
) -> None:
    """Replaces them all. `guard.seen` is the `version_of` those that the form showed."""
    details = clean_details(typed)

    def save(club: Club) -> ResultReceipt:
        if noted_at and (refusal := refusal_at_table(noted_at)):
            raise refusal
        member = member_of(club, member_id)
        if details != member.payment_details:
            check_version(guard.seen, version_of(member.payment_details))
            if details and member.details_changes.count() >= MOST_CHANGES:
                message = _("These have been changed too often. They can only be removed.")
                raise Refused("too_many_changes", message)
            line = history_line(member, member.payment_details, details)
            line.save()
            member.payment_details = details
            member.save(update_fields=["payment_details"])
            club.note_change()
            if noted_at:
                note_payment_details(noted_at, member.name, line.before, line.after)
        return keep_receipt(club, guard)

    write_once(locked_club(club), guard, save)


def save_players_details(
    session: Session, key: str, typed: Details, guard: Guard = UNGUARDED
) -> None:
    """Stores them on the session's account, which its rematches share. It may have to start one."""
    if not clean_details(typed) and not ClubEvening.objects.filter(session=session).exists():
        return
    with transaction.atomic():
        evening = ensure_account(session)
        with locked_club(evening.club) as club:
            seat = or_missing(evening.seats.filter(player=key).first())
            save_details(club, seat.member_id, typed, guard, noted_at=session)
