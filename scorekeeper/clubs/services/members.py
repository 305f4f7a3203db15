"""The roster."""

from collections.abc import Iterable, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.formats import day
from scorekeeper.common.names import clean_names, fold

from .. import limits
from ..matching import Directory
from ..models import NEVER_SUMMARISED, Club, Member, Status, TabCost
from ..results.people import merge_households, move_payments
from ..results.refresh import locked_club


def member_of(club: Club, member_id: int) -> Member:
    return or_missing(club.members.filter(pk=member_id).first())


def clean_member_names(names: Sequence[str], field: str) -> list[str]:
    limits.check_people(len(names), field)
    return clean_names(names, field)


def add_members(club: Club, names: Sequence[str]) -> list[Member]:
    """Put people on the roster. A guest or a retired member of that name becomes a member."""
    names = clean_member_names(names, "names")
    with locked_club(club) as club:
        directory = Directory(club)
        directory.add_all([name for name in names if not directory.named(name)], Status.MEMBER)
        limits.check_people(len(directory.by_id), "names")
        members = [member for name in names if (member := directory.named(name))]
        club.members.filter(pk__in=[member.pk for member in members]).update(status=Status.MEMBER)
        if any(member.is_guest for member in members):
            club.note_change()
        return members


def change_member(club: Club, member_id: int, name: str, status: Status) -> None:
    """Renames or retires a member. The old name is kept as a spelling."""
    (name,) = clean_names([name], "name")
    with locked_club(club) as club:
        member = member_of(club, member_id)
        if Directory(club).named(name) not in (None, member):
            message = _("%(player)s is already listed. If this is one person, merge the two.")
            raise Refused("named_twice", message % {"player": name}, "name")
        former, member.name, member.status = member.name, name, status
        add_spellings(member, [former])
        club.note_change()


def admit_guest(club: Club, member_id: int) -> None:
    with locked_club(club) as club:
        if club.members.filter(pk=member_id, status=Status.GUEST).update(status=Status.MEMBER):
            club.note_change()


def add_spellings(member: Member, names: Iterable[str]) -> None:
    """Saves the member with these spellings, and takes them from others. Needs the club's lock."""
    names = list(names)
    taken = set(map(fold, names))
    for other in Member.objects.filter(club=member.club_id).exclude(pk=member.pk):
        kept = [name for name in other.spellings if fold(name) not in taken]
        if kept != other.spellings:
            other.spellings = kept
            other.save(update_fields=["spellings"])
    spellings = {fold(name): name for name in (*member.spellings, *names)}
    spellings.pop(fold(member.name), None)
    member.spellings = list(spellings.values())[-limits.SPELLINGS :]
    member.save()


def merge_members(club: Club, kept_id: int, merged_id: int) -> None:
    """Merges two members into one, who has the evenings, tab and household of both."""
    with locked_club(club) as club:
        kept, merged = member_of(club, kept_id), member_of(club, merged_id)
        if kept == merged:
            raise Refused("same_person", _("Choose two different names."), "into")
        evenings = club.evenings.filter(seats__member=merged)
        if shared := evenings.filter(seats__member=kept).first():
            message = _(
                "%(one)s and %(other)s sat at one table on %(date)s, so they are two people."
            )
            values = {"one": merged, "other": kept, "date": day(shared.played_on)}
            raise Refused("sat_together", message % values, "into")
        evenings.filter(is_result=False).update(version=NEVER_SUMMARISED)
        merged.seats.update(member=kept)
        move_payments(club, merged_id, kept_id)
        TabCost.with_deleted.filter(payer=merged).update(payer=kept)
        merged.shares.update(member=kept)
        kept.payment_details = kept.payment_details or merged.payment_details
        merged.details_changes.update(member=kept)
        kept.distinct_from.add(*merged.distinct_from.exclude(pk=kept_id))
        merged.bonuses.update(member=kept)
        doubled = list(kept.jokers.values_list("night", flat=True))
        merged.jokers.exclude(night__in=doubled).update(member=kept)
        if kept.is_guest or merged.status == Status.MEMBER:
            kept.status = merged.status
        heads = [pk for pk in (kept.settles_through_id, merged.settles_through_id) if pk]
        kept.settles_through_id = next((pk for pk in heads if pk not in (kept_id, merged_id)), None)
        merge_households(club, kept.head_id, [kept_id, merged_id, *heads])
        merged.delete()
        add_spellings(kept, [*merged.spellings, merged.name])
        club.note_change()


def remove_member(club: Club, member_id: int) -> None:
    """Deletes a member who was entered by mistake."""
    with locked_club(club) as club:
        member = member_of(club, member_id)
        payments = club.payments.filter(Q(payer=member) | Q(payee=member))
        costs = TabCost.with_deleted.filter(Q(payer=member) | Q(shares__member=member))
        if (
            member.seats.exists()
            or costs.filter(deleted_at=None).exists()
            or member.bonuses.exists()
            or payments.filter(removed=False).exists()
        ):
            message = _("%(player)s is part of the club's past. Retire them instead.")
            if club.is_informal:
                message = _("%(player)s has a part in this account, and so has to stay.")
            raise Refused("has_played", message % {"player": member})
        if successor := member.settles_for.first():
            merge_households(club, successor.pk, [member.pk])
        payments.delete()
        costs.delete()
        member.delete()
        club.note_change()
