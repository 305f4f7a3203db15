"""Reading a `State` in a handful of queries, however large the tournament."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from scorekeeper import ranking
from scorekeeper.common.models import snapshot
from scorekeeper.play.models import Player
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.ranking import Formula, Night, Ranked, Record, Tally

from ..models import Seat, Stage, Table, Tournament
from .matches import MatchRow, StageReader, places_in, read_rows
from .people import Person, read_people
from .values import Line, RoundState, State, TableState

CACHED_TOURNAMENTS = 32


def _table(
    row: Any, ids: dict[str, int], late: int, people: Mapping[int, Person], formula: Formula
) -> TableState:
    """`ids` has the entrant for each player's key. Somebody who never came holds no place."""
    names = {key: people[who].name for key, who in ids.items()}
    seated = row.session__seats or list(ids)
    tallies = {key: Tally(points) for key, points in row.paper.items()} or {
        key: Record(**record).tally(row.session__totals[key])
        for key, record in (row.session__records or {}).items()
    }
    absent = {key for key, who in ids.items() if people[who].never_came and row.session}
    ids = {key: who for key, who in ids.items() if key not in absent}
    if {*seated, *tallies} - ids.keys():  # stand-ins
        for player in Player.objects.filter(session=row.session):
            if player.key not in ids and (player.key in seated or player.key in tallies):
                ids[player.key], names[player.key] = -player.pk, player.name
    tallies = {key: tally for key, tally in tallies.items() if key not in absent}
    places = ranking.place_table(tallies, formula.place_ties)
    lines = [
        Line(ids[key], key, names[key], key in seated, tallies.get(key), places.get(key))
        for key in dict.fromkeys([*seated, *ids])
    ]
    return TableState(
        id=row.pk,
        number=row.number,
        lines=lines,
        session=row.session,
        hands=row.session__hands_played or 0,
        goal=row.session__ending_value or 0,
        last_row_at=row.session__last_row_at,
        is_on_paper=bool(row.paper),
        late_hands=late,
    )


def _tables(tournament: Tournament, people: Mapping[int, Person]) -> dict[int, list[TableState]]:
    """By round. It reads each session's stored summary, and no hand."""
    summary = ("seats", "totals", "records", "hands_played", "last_row_at", "ending_value")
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


def _match_rows(tournament: Tournament) -> list[MatchRow]:
    late = late_hands(tournament.matches.values("session"))
    return read_rows(tournament, Counter(change.session_id for change in late))


def _rounds(
    tournament: Tournament, people: Mapping[int, Person], rows: Sequence[MatchRow]
) -> list[RoundState]:
    tables = {} if tournament.has_sides else _tables(tournament, people)
    rounds: list[RoundState] = []
    for stored in tournament.rounds.all():
        times = stored.ending, stored.length, stored.started_at, stored.closed_at
        read = RoundState(stored.number, Stage(stored.stage), *times, tables.get(stored.pk, ()))
        reader = StageReader(tournament, stored, people, rows)
        if read.stage is Stage.GROUPS:
            read = replace(read, groups=reader.groups(), has_settled_ties=bool(stored.tie_order))
        elif read.stage is Stage.KNOCKOUT:
            places = places_in(rounds[0].groups if rounds else (), people)
            read = replace(read, bracket=reader.knockout(places))
        rounds.append(read)
    return rounds


def _night(played: RoundState) -> Night:
    return Night([ranking.TableTallies("", table.tallies) for table in played.tables])


def _after_final(state: State, played: RoundState, formula: Formula) -> list[Ranked]:
    table = _night(played).tables[0]
    return ranking.after_final(formula, state.standings, played.entrants, table)


def _after_groups(state: State, played: RoundState, formula: Formula) -> list[Ranked]:
    tables = [group.rows for group in played.groups]
    return ranking.after_groups(state.standings, tables, state.absent)


def _after_knockout(state: State, played: RoundState, formula: Formula) -> list[Ranked]:
    matches = [each.match for each in played.bracket]
    return ranking.after_knockout(state.standings, matches, state.absent)


# How each stage reorders the standings. Those of the plain rounds are added up at once, first.
STANDINGS: dict[Stage, Callable[[State, RoundState, Formula], list[Ranked]]] = {
    Stage.FINAL: _after_final,
    Stage.GROUPS: _after_groups,
    Stage.KNOCKOUT: _after_knockout,
}


def read_state(tournament: Tournament) -> State:
    """Call it under a lock or in a snapshot."""
    people, formula = read_people(tournament), tournament.formula
    rows = _match_rows(tournament) if tournament.has_sides else []
    rounds = _rounds(tournament, people, rows)
    nights = [_night(each) for each in rounds if each.started_at and each.stage is Stage.ROUND]
    penalties = {who: person.penalty for who, person in people.items()}
    qualifying = ranking.tournament_standings(formula, nights, people, penalties)
    state = State(
        version=tournament.version,
        stages=tournament.stages,
        final_size=tournament.final,
        has_ended=tournament.ended_at is not None,
        people=people,
        rounds=rounds,
        match_rows=rows,
        qualifying=qualifying,
        standings=qualifying,
    )
    for played in state.started:
        if reorder := STANDINGS.get(played.stage):
            state = replace(state, standings=reorder(state, played, formula))
    return state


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
