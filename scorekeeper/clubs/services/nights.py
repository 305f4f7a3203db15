"""Which night a table belongs to, and a night's jokers and bonuses."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_date, check_points
from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.idempotency import Guard, digest, keep_receipt, write_once
from scorekeeper.common.models import Receipt
from scorekeeper.common.names import clean_text
from scorekeeper.common.numbers import PLACE_POINTS
from scorekeeper.play.models import Session
from scorekeeper.ranking import Number

from .. import limits
from ..models import Club, ClubEvening, Member, Season, Seat
from ..results.moving import midday_of, move_extras, move_table
from ..results.refresh import locked_club
from ..results.summaries import drop_idle_guests
from .members import member_of

NIGHT_ENDS = time(6)
DAY = timedelta(days=1)


def starts_after_midnight(club: Club, session: Session) -> bool:
    """Whether it started between midnight and `NIGHT_ENDS`, and still has that date.

    A session in UTC named no time zone, so the club's is used.
    """
    zone = club.time_zone if session.time_zone == "UTC" else session.time_zone
    local = session.started_at.astimezone(ZoneInfo(zone))
    return local.time() < NIGHT_ENDS and session.played_on == local.date()


def night_at(club: Club, moment: datetime) -> date:
    """The night that a table started at this moment would belong to."""
    local = moment.astimezone(ZoneInfo(club.time_zone))
    before = local.date() - DAY
    joins = local.time() < NIGHT_ENDS and club.evenings.filter(played_on=before).exists()
    return before if joins else local.date()


def join_nights(club: Club, night: date) -> None:
    """Moves evenings that started after midnight to the previous night, if that has a table."""
    for early in club.evenings.filter(may_join=True, played_on__in=(night, night + DAY)).order_by(
        "played_on"
    ):
        if club.evenings.filter(played_on=early.played_on - DAY).exists():
            move_table(club, early, early.played_on - DAY)


def move_evening(club: Club, evening_id: int, night: date) -> None:
    """Moves one evening to another night. Its session keeps its own date."""
    check_date(night, "night")
    with locked_club(club) as club:
        evening = or_missing(club.evenings.filter(pk=evening_id).first())
        if evening.played_on != night:
            move_table(club, evening, night)


def move_night(club: Club, night: date, to: date) -> None:
    """Moves a night's evenings, jokers and bonuses to another date, joining any that are there."""
    check_date(to, "night")
    if night == to:
        return
    with locked_club(club) as club:
        for evening in club.evenings.filter(played_on=night):
            move_table(club, evening, to)
        # What is in the trash would otherwise come back on a night of its own.
        hidden = ClubEvening.with_deleted.filter(club=club, played_on=night)
        hidden.filter(is_result=True).update(started_at=midday_of(to))
        hidden.update(played_on=to, may_join=False)
        move_extras(club, night, to)


def leagues_on(club: Club, night: date) -> list[Season]:
    covering = club.seasons.filter(starts_on__lte=night, ends_on__gte=night)
    return [season for season in covering if season.is_league]


def play_joker(club: Club, night: date, member_id: int) -> None:
    """An unspent joker of another night makes way, if the season has no room for both.

    Otherwise restoring that night's table would make it count in place of this one.
    """
    check_date(night, "")
    with locked_club(club) as club:
        member, seasons = member_of(club, member_id), leagues_on(club, night)
        played = set(member.jokers.values_list("night", flat=True))
        if night in played:
            return
        spent = _spent_jokers(member)
        if not _has_joker_left(seasons, spent):
            message = _("%(player)s has no joker left in this season.") % {"player": member}
            raise Refused("no_joker_left", message, "member")
        for unspent in sorted(played - spent):
            is_in_season = any(season.starts_on <= unspent <= season.ends_on for season in seasons)
            if is_in_season and not _has_joker_left(seasons, played):
                member.jokers.filter(night=unspent).delete()
                played.remove(unspent)
        club.jokers.create(night=night, member=member)
        club.note_change()


def _spent_jokers(member: Member) -> set[date]:
    """The nights of those on which the member played, or whose tables wait for a first hand."""
    tables = ClubEvening.objects.filter(club=member.club_id, played_on=OuterRef("night"))
    placed = Seat.objects.filter(
        evening__club=member.club_id, evening__played_on=OuterRef("night"), place__gt=0
    )
    is_spent = Exists(placed.filter(member=member)) | (Exists(tables) & ~Exists(placed))
    return set(member.jokers.filter(is_spent).values_list("night", flat=True))


def _has_joker_left(seasons: Iterable[Season], taken: Collection[date]) -> bool:
    return any(
        sum(season.starts_on <= night <= season.ends_on for night in taken) < season.jokers
        for season in seasons
    )


def take_back_joker(club: Club, night: date, member_id: int) -> None:
    with locked_club(club) as club:
        if club.jokers.filter(night=night, member=member_id).delete()[0]:
            club.note_change()


def clean_bonus(points: Number | float, note: str) -> str:
    """Checks a bonus, and returns its cleaned note."""
    check_points(points, -PLACE_POINTS, "points")
    return clean_text(note, limits.BONUS_NOTE_LENGTH, "note")


def add_bonus(
    club: Club, night: date, member_id: int, points: Number, note: str = "", key: str = ""
) -> None:
    """The same `key` again adds nothing."""
    check_date(night, "")
    # The night is in the form's address, so the key does not cover it yet.
    note, guard = clean_bonus(points, note), Guard(key and digest(key, str(night)))

    def add(club: Club) -> Receipt:
        limits.check_room(club.bonuses.count() + 1, limits.BONUSES)
        member = member_of(club, member_id)
        club.bonuses.create(night=night, member=member, points=points, note=note)
        club.note_change()
        return keep_receipt(club, guard)

    write_once(locked_club(club), guard, add)


def remove_bonus(club: Club, bonus_id: int) -> None:
    with locked_club(club) as club:
        if bonus := club.bonuses.filter(pk=bonus_id).first():
            bonus.delete()
            drop_idle_guests(club, [bonus.member_id])
            club.note_change()
