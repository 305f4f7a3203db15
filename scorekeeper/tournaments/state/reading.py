"""Reading a `State` in a handful of queries, however large the tournament."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from scorekeeper import ranking
from scorekeeper.common.models import snapshot
from scorekeeper.common.numbers import exact
from scorekeeper.play.models import Player
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.ranking import Formula, Night, Number, Record, Tally

from ..models import Penalty, Seat, Table, Tournament
from .values import Line, Person, RoundState, State, TableState

CACHED_TOURNAMENTS = 32


def _people(tournament: Tournament) -> dict[int, Person]:
    penalties: defaultdict[int, Number] = defaultdict(int)
    given = Penalty.objects.filter(entrant__tournament=tournament)
    for who, points in given.values_list("entrant", "points"):
        penalties[who] += exact(points)
    fields = ("pk", "name", "has_paid", "has_withdrawn", "excused_from")
    rows = tournament.entrants.values_list(*fields)
    return {row[0]: Person._make((*row, penalties[row[0]])) for row in rows}


def _table(
    row: Any, ids: dict[str, int], late: int, people: Mapping[int, Person], formula: Formula
) -> TableState:
    """`ids` has the entrant for each player's key."""
    names = {key: people[who].name for key, who in ids.items()}
    seated = row.session__seats or list(ids)
    tallies = {key: Tally(points) for key, points in row.paper.items()} or {
        key: Record(**record).tally(row.session__totals[key])
        for key, record in (row.session__records or {}).items()
    }
    if {*seated, *tallies} - ids.keys():  # stand-ins
        for player in Player.objects.filter(session=row.session):
            if player.key not in ids and (player.key in seated or player.key in tallies):
                ids[player.key], names[player.key] = -player.pk, player.name
    places = ranking.place_table(tallies, formula.place_ties)
    lines = [
        Line(ids[key], names[key], key in seated, tallies.get(key), places.get(key))
        for key in dict.fromkeys([*seated, *ids])
    ]
    hands, last_row_at = row.session__hands_played or 0, row.session__last_row_at
    return TableState(row.pk, row.number, lines, hands, last_row_at, bool(row.paper), late)


def _night(played: RoundState) -> Night:
    return Night([ranking.TableTallies("", table.tallies) for table in played.tables])


def _tables(tournament: Tournament, people: Mapping[int, Person]) -> dict[int, list[TableState]]:
    """By round. It reads each session's stored summary, and no hand."""
    summary = ("seats", "totals", "records", "hands_played", "last_row_at")
    rows = Table.objects.filter(round__tournament=tournament).values_list(
        "pk", "round", "number", "paper", "session", *(f"session__{f}" for f in summary), named=True
    )
    late = Counter(change.session_id for change in late_hands([row.session for row in rows]))
    ids: defaultdict[int, dict[str, int]] = defaultdict(dict)
    seats = Seat.objects.filter(round__tournament=tournament)
    for table, entrant, number in seats.values_list("table", "entrant", "number"):
        ids[table][f"p{number}"] = entrant
    tables, formula = defaultdict(list), tournament.formula
    for row in rows:
        tables[row.round].append(_table(row, ids[row.pk], late[row.session], people, formula))
    return tables


def read_state(tournament: Tournament) -> State:
    """Call it under a lock or in a snapshot."""
    people, formula = _people(tournament), tournament.formula
    tables = _tables(tournament, people)
    rounds = [
        RoundState(r.number, r.is_final, r.ending, r.length, r.started_at, r.closed_at, found)
        for r in tournament.rounds.all()
        if (found := tables[r.pk])
    ]
    started = [each for each in rounds if each.started_at]
    nights = [_night(each) for each in started if not each.is_final]
    penalties = {who: person.penalty for who, person in people.items()}
    standings = qualifying = ranking.tournament_standings(formula, nights, people, penalties)
    if started and (final := started[-1]).is_final:
        table = _night(final).tables[0]
        standings = ranking.after_final(formula, qualifying, final.entrants, table)
    return State(
        version=tournament.version,
        planned_rounds=tournament.planned_rounds,
        final_size=tournament.final,
        has_ended=tournament.ended_at is not None,
        people=people,
        rounds=rounds,
        qualifying=qualifying,
        standings=standings,
    )


@lru_cache(maxsize=CACHED_TOURNAMENTS)
def _latest(watch_link: str) -> list[State]:
    """Holds at most one. Django's cache would pickle it, which costs more than a whole page."""
    return []


def state_of(tournament: Tournament) -> State:
    """Cached for each version, since a whole room asks. Also refreshes a stale `tournament`."""
    latest = _latest(tournament.watch_link)
    if latest and (state := latest[0]).version == tournament.version:
        return state
    with snapshot(tournament) as fresh:
        if fresh.revision != tournament.revision:
            tournament.refresh_from_db()
        latest[:] = [state := read_state(fresh)]
    return state
