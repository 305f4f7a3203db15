"""A tournament as a club counts it: one result, with the places of its standings."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.common.names import told_apart
from scorekeeper.common.numbers import RESULT_POINTS
from scorekeeper.ranking import Ranked
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.state import State

from ..models import Club, ClubEvening, Seat


class Finish(NamedTuple):
    name: str
    place: int
    points: int


def _points(state: State) -> Counter[int | None]:
    """Those at every table, the final's too. A side has its matches won less those lost."""
    points: Counter[int | None] = Counter()
    for table in (table for played in state.started for table in played.tables):
        points.update({who: tally.points for who, tally in table.tallies.items()})
    for each in state.matches.values():
        points.update({each.match.winner: 1, each.match.loser: -1})
    return points


def finishes_of(state: State) -> dict[str, Finish]:
    """Each ranked person by seat key, the winner first. The players of a side share its place."""
    points = _points(state)
    people: dict[str, tuple[str, Ranked]] = {}
    for row in (row for row in state.standings if row.is_ranked):
        person = state.people[row.who]
        players = {f"e{row.who}-{index}": name for index, name in enumerate(person.players)}
        people |= {k: (name, row) for k, name in (players or {f"e{row.who}": person.name}).items()}
    # In the order of entry, so that a corrected place does not rename anybody.
    keys = sorted(people, key=lambda key: people[key][1].who)
    names = dict(zip(keys, told_apart(people[key][0] for key in keys), strict=True))
    return {
        # The points are limited like a result's, or the club's file could not be imported.
        key: Finish(names[key], row.place, max(-RESULT_POINTS, min(RESULT_POINTS, points[row.who])))
        for key, (_name, row) in people.items()
    }


def changed_tournaments(club: Club) -> list[int]:
    """The ids of evenings whose tournament has changed. A reopened one waits until it ends."""
    ended = club.evenings.filter(is_result=True, tournament__ended_at__isnull=False)
    rows = list(ended.values_list("pk", "tournament", "tournament_version"))
    versions = Tournament.versions_of([row[1] for row in rows]) if rows else {}
    return [pk for pk, tournament, seen in rows if versions.get(tournament, seen) != seen]


def store_finishes(
    evening: ClubEvening, tournament: Tournament, state: State, members: Mapping[str, int]
) -> None:
    """Replaces the evening's seats. `members` has an id for each key of `finishes_of`."""
    evening.seats.all().delete()
    Seat.objects.bulk_create(
        Seat(
            evening=evening,
            member_id=members[key],
            player=key,
            matched_as=finish.name,
            place=finish.place,
            points=finish.points,
        )
        for key, finish in finishes_of(state).items()
    )
    evening.tournament, evening.tournament_version = tournament, state.version
    evening.title, evening.variant = tournament.title, tournament.variant
    evening.version += 1
    evening.save(update_fields=["tournament", "tournament_version", "title", "variant", "version"])
