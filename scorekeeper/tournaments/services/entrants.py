"""Admitting, renaming, excusing and withdrawing people, their fees and their penalties."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_points
from scorekeeper.common.errors import Refused
from scorekeeper.common.names import clean_names, clean_text
from scorekeeper.common.numbers import exact
from scorekeeper.play.services import hosting
from scorekeeper.ranking import Number

from .. import limits
from ..models import Entrant, Penalty, Tournament
from .changes import write
from .draws import follow_entrants
from .seats import entrant_of, leave_table, seat_in_play, take_seat


def check_room(count: int, most: int, field: str) -> None:
    if count > most:
        message = _("A tournament holds at most %(most)d of these.") % {"most": most}
        raise Refused("too_many", message, field)


def clean_entrants(names: Sequence[str]) -> list[str]:
    if len(names) > limits.ENTRANTS:
        message = _("A tournament holds at most %(most)d entrants.") % {"most": limits.ENTRANTS}
        raise Refused("too_many_entrants", message, "entrants")
    return clean_names(names, "entrants")


def add_entrants(tournament: Tournament, names: Sequence[str]) -> None:
    known = list(tournament.entrants.values_list("name", flat=True))
    new = clean_entrants([*known, *names])[len(known) :]
    Entrant.objects.bulk_create(Entrant(tournament=tournament, name=name) for name in new)
    follow_entrants(tournament)


admit = write(add_entrants)


@write
def rename(tournament: Tournament, who: int, name: str) -> None:
    """Renames an entrant, also in every session."""
    entrant = entrant_of(tournament, who)
    others = tournament.entrants.exclude(pk=who).values_list("name", flat=True)
    entrant.name = clean_names([*others, name], "name")[-1]
    entrant.save()
    for seat in entrant.seats.select_related("table__session"):
        if seat.table.session:
            hosting.rename_player(seat.table.session, seat.number, entrant.name)


@write
def set_paid(tournament: Tournament, who: int, has_paid: bool) -> None:
    entrant = entrant_of(tournament, who)
    entrant.has_paid = has_paid
    entrant.save()


@write
def set_withdrawn(tournament: Tournament, who: int, has_withdrawn: bool) -> None:
    """Their results stand. They leave, or come back to, their table in play."""
    entrant = entrant_of(tournament, who)
    entrant.has_withdrawn = has_withdrawn
    entrant.save()
    if seat := seat_in_play(tournament, entrant):
        if has_withdrawn:
            leave_table(tournament, seat)
        else:
            take_seat(seat.table, entrant)
    follow_entrants(tournament)


@write
def set_excused(tournament: Tournament, who: int, is_excused: bool) -> None:
    """Excuses an entrant from the next round, or takes that back."""
    entrant, started = entrant_of(tournament, who), tournament.rounds.exclude(started_at=None)
    entrant.excused_from = started.count() + 1 if is_excused else None
    entrant.save()
    follow_entrants(tournament)


@write
def remove(tournament: Tournament, who: int) -> None:
    """Deletes an entrant who has not sat at a table."""
    entrant = entrant_of(tournament, who)
    if entrant.seats.exclude(round__started_at=None).exists():
        message = _("%(player)s has sat at a table, and so can only withdraw.")
        raise Refused("has_played", message % {"player": entrant.name})
    entrant.has_withdrawn = True
    entrant.save()
    follow_entrants(tournament)
    entrant.delete()


def clean_penalty(points: float | Number, note: str) -> Penalty:
    check_points(points, 0, "points")
    if not points:
        raise Refused("not_positive", _("Enter a number above zero."), "points")
    return Penalty(points=exact(points), note=clean_text(note, limits.NOTE_LENGTH, "note"))


@write
def penalise(tournament: Tournament, who: int, points: Number, note: str = "") -> None:
    """Take `points` off their score in the standings."""
    penalty = clean_penalty(points, note)
    given = Penalty.objects.filter(entrant__tournament=tournament).count()
    check_room(given + 1, limits.PENALTIES, "points")
    penalty.entrant = entrant_of(tournament, who)
    penalty.save()


@write
def lift_penalty(tournament: Tournament, who: int, penalty: int) -> None:
    entrant_of(tournament, who).penalties.filter(pk=penalty).delete()
