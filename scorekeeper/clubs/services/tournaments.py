"""Adds a tournament to a club, as one night's result."""

from collections.abc import Mapping
from datetime import date

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.models import locked
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.state import State, read_state

from .. import limits
from ..matching import Directory
from ..models import Club, ClubEvening, Member
from ..results.refresh import locked_club
from ..results.tournaments import finishes_of, store_finishes
from .evenings import Matches, remember_names, resolve_matches
from .nights import night_at
from .results import store_result


def check_can_count(state: State) -> None:
    if not state.has_ended:
        raise Refused("not_ended", _("A tournament can count for a club once it has ended."))
    if not any(row.is_ranked for row in state.standings):
        raise Refused("no_places", _("Nobody has a place in this tournament."))


def night_of(club: Club, state: State) -> date:
    began = state.started[0].started_at
    assert began is not None
    return night_at(club, began)


def counted_copy(club: Club, tournament: Tournament) -> ClubEvening | None:
    """The club's night of another import of this tournament. A file keeps its time of creation."""
    others = club.evenings.exclude(tournament=tournament)
    return others.filter(tournament__created_at=tournament.created_at).first()


def add_tournament(
    club: Club, tournament: Tournament, matches: Matches | None = None, *, twice: bool = False
) -> ClubEvening:
    """Whoever is not in `matches` is matched by name. Adding it again changes nothing.

    A copy of one that the club has already is added only if it is to count `twice`.
    """
    with locked_club(club) as club, locked(tournament) as tournament:
        if earlier := club.evenings.filter(tournament=tournament).first():
            return earlier
        if counted_copy(club, tournament) and not twice:
            raise Refused("counted_already", _("A copy of this tournament counts here already."))
        state = read_state(tournament)
        check_can_count(state)
        finishes = finishes_of(state)
        members = _members(club, {key: each.name for key, each in finishes.items()}, matches or {})
        totals = {members[key]: each.points for key, each in finishes.items()}
        places = {members[key]: each.place for key, each in finishes.items()}
        if (evening := _copy_from_a_file(club, totals, places)) is None:
            limits.check_room(club.evenings.count() + 1, limits.EVENINGS)
            night = night_of(club, state)
            evening = store_result(club, night, totals, tournament.variant, places=places)
        store_finishes(evening, tournament, state, {key: m.pk for key, m in members.items()})
        remember_names(club, evening)
        club.note_change()
        return evening


def _members(club: Club, names: Mapping[str, str], matches: Matches) -> dict[str, Member]:
    members = resolve_matches(club, names, matches)
    others = {key: name for key, name in names.items() if key not in members}
    return members | Directory(club).match_within_limit(others, [m.pk for m in members.values()])


def _copy_from_a_file(
    club: Club, totals: Mapping[Member, int], places: Mapping[Member, int]
) -> ClubEvening | None:
    """Finds this tournament among those that came in a club file, which have no link to it."""
    wanted = {(member.pk, places[member], total) for member, total in totals.items()}
    for evening in club.evenings.filter(is_tournament=True, tournament=None):
        if set(evening.seats.values_list("member", "place", "points")) == wanted:
            return evening
    return None
