"""Moves evenings, jokers and bonuses from one night to another. The club must be locked."""

from datetime import UTC, date, datetime, time

from ..models import Club, ClubEvening
from .rerating import unrate_from


def midday_of(night: date) -> datetime:
    """The time given to a result, which has none, to order it among its night's tables."""
    return datetime.combine(night, time(12), UTC)


def move_table(club: Club, evening: ClubEvening, night: date) -> None:
    """Moves an evening. If it was the night's last, the jokers and bonuses move with it."""
    left = evening.played_on
    if evening.is_result:
        evening.started_at = midday_of(night)
    else:
        # Undo the ratings before saving, while the stored order is still the one that was rated.
        evening.played_on = min(evening.played_on, night)
        unrate_from(club, evening)
    evening.played_on, evening.may_join = night, False
    evening.save(update_fields=["played_on", "started_at", "may_join"])
    if not club.evenings.filter(played_on=left).exists():
        move_extras(club, left, night)
    club.note_change()


def move_extras(club: Club, night: date, to: date) -> None:
    doubled_there = list(club.jokers.filter(night=to).values_list("member", flat=True))
    club.jokers.filter(night=night, member__in=doubled_there).delete()
    moved = club.jokers.filter(night=night).update(night=to)
    if moved + club.bonuses.filter(night=night).update(night=to):
        club.note_change()
