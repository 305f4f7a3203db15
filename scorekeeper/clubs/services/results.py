"""Results: tables of which only each person's total is known."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.common.checks import check_date, check_number
from scorekeeper.common.errors import FixedRefusal, Refused, or_missing
from scorekeeper.common.idempotency import UNGUARDED, Guard, check_version, keep_receipt, write_once
from scorekeeper.common.models import ResultReceipt
from scorekeeper.common.numbers import RESULT_POINTS
from scorekeeper.play.session_data import Settings
from scorekeeper.play.settlement import settle_totals
from scorekeeper.play.wording.faults import rule_errors_in_words
from scorekeeper.ranking import in_places
from scorekeeper.scoring import get_variant

from .. import limits
from ..matching import Directory, in_name_order
from ..models import Club, ClubEvening, Member, Seat
from ..results.moving import midday_of, move_table
from ..results.refresh import locked_club
from ..results.summaries import drop_idle_guests
from ..tab.seats import amounts_of
from .members import clean_member_names
from .nights import join_nights

# Each person's total, by a member's id or by name. An unknown name joins as a guest.
Totals = Mapping[int | str, int]
NO_STAKE = Settings()


class SameTable(FixedRefusal):
    status, code = 409, "same_table"
    text = gettext_lazy("That date already has a table with these people and these points.")


def check_result(night: date, totals: list[int], variant: str) -> None:
    check_date(night, "night")
    with rule_errors_in_words():
        get_variant(variant)
    if not totals:
        raise Refused("no_points", _("Give the points of at least one person."), "results")
    for total in totals:
        check_number(total, RESULT_POINTS, "results", least=-RESULT_POINTS)


def store_result(
    club: Club,
    night: date,
    totals: Mapping[Member, int],
    variant: str,
    *,
    imported_as: date | None = None,
    places: Mapping[Member, int] | None = None,
    title: str = "",
    stake: Settings = NO_STAKE,
) -> ClubEvening:
    """Put a result in a locked club. With `places` it is a tournament, which may have a `title`."""
    check_result(night, list(totals.values()), variant)
    evening = club.evenings.create(
        is_result=True,
        version=0,
        played_on=night,
        started_at=midday_of(night),
        variant=variant,
        imported_as=imported_as,
        is_tournament=places is not None,
        title=title,
    )
    _seat(evening, totals, places or in_places(totals), stake)
    join_nights(club, night)
    club.note_change()
    return evening


def stake_of(result: ClubEvening) -> Settings:
    return Settings.from_fields(result.terms)


def _terms(stake: Settings) -> dict[str, object]:
    """For `ClubEvening.terms`. Only the money terms and the kitty of `stake` count."""
    if not stake.terms.stake_cents:
        return {}
    return asdict(stake.terms.cleaned()) | {"kitty": stake.kitty}


def _seat(
    evening: ClubEvening,
    totals: Mapping[Member, int],
    places: Mapping[Member, int],
    stake: Settings,
) -> None:
    evening.terms = _terms(stake)
    evening.currency = stake.terms.currency if evening.terms else ""
    evening.save(update_fields=["terms", "currency"])
    # In the order of the names, so that the order of typing does not decide who has a spare cent.
    by_name = {str(member.pk): totals[member] for member in in_name_order(totals)}
    accounts = settle_totals(stake, by_name).accounts if evening.terms else {}
    Seat.objects.bulk_create(
        Seat(
            evening=evening,
            member=member,
            player=f"p{number}",
            matched_as=member.name,
            place=places[member],
            points=total,
            **(amounts_of(accounts[str(member.pk)]) if accounts else {}),
        )
        for number, (member, total) in enumerate(totals.items())
    )


def _by_member(club: Club, totals: Totals) -> dict[Member, int]:
    directory = Directory(club)
    ids = [who for who in totals if isinstance(who, int)]
    members: dict[int | str, Member] = dict(zip(ids, directory.members(ids), strict=True))
    typed = [who for who in totals if isinstance(who, str)]
    names = dict(zip(typed, clean_member_names(typed, "others"), strict=True))
    for name in names.values():
        if (member := directory.named(name)) and member.pk in ids:
            message = _("%(player)s cannot take two seats at one table.") % {"player": member}
            raise Refused("seated_twice", message, "others")
    members.update(directory.match_within_limit(names, ids, "others").items())
    return {members[who]: total for who, total in totals.items()}


def add_result(
    club: Club,
    night: date,
    totals: Totals,
    variant: str = "",
    key: str = "",
    *,
    may_repeat: bool = True,
    stake: Settings = NO_STAKE,
) -> ClubEvening:
    """Adds a result, once for each `key`. Without `may_repeat`, a duplicate raises `SameTable`."""

    def add(club: Club) -> ResultReceipt:
        limits.check_room(club.evenings.count() + 1, limits.EVENINGS)
        by_member = _by_member(club, totals)
        if not may_repeat and _has_duplicate(club, night, by_member):
            raise SameTable
        added = store_result(club, night, by_member, variant or club.variant, stake=stake)
        return keep_receipt(club, Guard(key), added.pk)

    club, receipt = write_once(locked_club(club), Guard(key), add)
    return typed_result(club, receipt.result or 0)


def _has_duplicate(club: Club, night: date, totals: Mapping[Member, int]) -> bool:
    tables: dict[int, dict[int, int]] = {}
    seats = Seat.objects.filter(evening__club=club, evening__played_on=night, place__gt=0)
    for evening_id, member_id, points in seats.values_list("evening", "member", "points"):
        tables.setdefault(evening_id, {})[member_id] = points
    return {member.pk: total for member, total in totals.items()} in tables.values()


def typed_result(club: Club, evening_id: int) -> ClubEvening:
    """A result that was typed in. Refuses a tournament, since editing it would lose its places."""
    evening = or_missing(club.evenings.filter(pk=evening_id, is_result=True).first())
    if evening.is_tournament:
        raise Refused("is_a_tournament", _("A tournament is corrected on its own pages."))
    return evening


def correct_result(
    club: Club,
    evening_id: int,
    night: date,
    totals: Totals,
    variant: str,
    guard: Guard = UNGUARDED,
    *,
    stake: Settings = NO_STAKE,
) -> None:
    check_result(night, list(totals.values()), variant)
    with locked_club(club) as club:
        evening = typed_result(club, evening_id)
        before = {seat.member: seat.points for seat in evening.seats.select_related("member")}
        after = _by_member(club, totals)
        stored = (before, evening.played_on, evening.variant, evening.terms)
        if stored == (after, night, variant, _terms(stake)):
            return
        check_version(guard.seen, evening.version)
        evening.seats.all().delete()
        _seat(evening, after, in_places(after), stake)
        drop_idle_guests(club, (member.pk for member in before.keys() - after.keys()))
        evening.variant, evening.version = variant, evening.version + 1
        evening.save(update_fields=["variant", "version"])
        if night != evening.played_on:
            move_table(club, evening, night)
        club.note_change()
