"""Moves evenings, jokers and bonuses from one night to another. The club must be locked."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time

from ..models import Bonus, Club, ClubEvening, Joker, Seat
from .rerating import unrate_from


def midday_of(night: date) -> datetime:
    """The time given to a result, which has none, to order it among its night's tables."""
    return datetime.combine(night, time(12), UTC)


def move_table(club: Club, evening: ClubEvening, night: date) -> None:
    """Moves an evening. If it was the night's last, the jokers and bonuses move with it."""
    left = evening.played_on
    _set_night(club, evening, night)
    if not club.evenings.filter(played_on=left).exists():
        move_extras(club, left, night)


def _set_night(club: Club, evening: ClubEvening, night: date) -> None:
    if evening.is_result:
        evening.started_at = midday_of(night)
    else:
        # Undo the ratings before saving, while the stored order is still the one that was rated.
        evening.played_on = min(evening.played_on, night)
        unrate_from(club, evening)
    evening.played_on, evening.may_join = night, False
    evening.save(update_fields=["played_on", "started_at", "may_join"])
    club.note_change()


def move_tables(club: Club, nights: Mapping[ClubEvening, date]) -> None:
    """Moves evenings all at once, so one may take the night that another leaves.

    Each person's joker and bonuses go with them, unless they also sit at a table that stays.
    """
    left = {evening.played_on for evening in nights}
    staying = club.evenings.filter(played_on__in=left).exclude(pk__in=[e.pk for e in nights])
    emptied = left - set(staying.values_list("played_on", flat=True))
    whole = {e.played_on: night for e, night in nights.items() if e.played_on in emptied}
    own = {(e.played_on, s.member_id): night for e, night in nights.items() for s in e.seats.all()}
    for seat in Seat.objects.filter(evening__in=staying).values_list(
        "evening__played_on", "member"
    ):
        own.pop(seat, None)
    jokers, bonuses = club.jokers.filter(night__in=left), club.bonuses.filter(night__in=left)
    extras: list[Joker | Bonus] = [*jokers, *bonuses]
    jokers.delete()
    bonuses.delete()
    for evening, night in nights.items():
        _set_night(club, evening, night)
    for extra in extras:
        extra.night = own.get((extra.night, extra.member_id), whole.get(extra.night, extra.night))
    Joker.objects.bulk_create((e for e in extras if isinstance(e, Joker)), ignore_conflicts=True)
    Bonus.objects.bulk_create(e for e in extras if isinstance(e, Bonus))


def move_extras(club: Club, night: date, to: date) -> None:
    doubled_there = list(club.jokers.filter(night=to).values_list("member", flat=True))
    club.jokers.filter(night=night, member__in=doubled_there).delete()
    moved = club.jokers.filter(night=night).update(night=to)
    if moved + club.bonuses.filter(night=night).update(night=to):
        club.note_change()
