"""Reading a `State` in a handful of queries, however large the tournament."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from scorekeeper import ranking
from scorekeeper.common.numbers import exact
from scorekeeper.play.models import Player
from scorekeeper.play.reports.tallies import Tallies, tallies_of
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.ranking import Formula, Night, Number, Tally

from ..models import Penalty, Seat, Table, Tournament
from .values import Line, Person, RoundState, State, TableState


class Sheet(NamedTuple):
    """What a table's session held at this version."""

    version: int
    tallies: Tallies
    late_hands: int


class Reading(NamedTuple):
    revision: int
    state: State
    sheets: Mapping[int, Sheet]  # by session


NO_SHEET = Sheet(0, Tallies({}, 0, None), 0)


def _people(tournament: Tournament) -> dict[int, Person]:
    penalties: defaultdict[int, Number] = defaultdict(int)
    given = Penalty.objects.filter(entrant__tournament=tournament)
    for who, points in given.values_list("entrant", "points"):
        penalties[who] += exact(points)
    fields = ("pk", "name", "has_paid", "has_withdrawn", "excused_from")
    rows = tournament.entrants.values_list(*fields)
    return {row[0]: Person._make((*row, penalties[row[0]])) for row in rows}


def _sheets(versions: Mapping[int, int], known: Mapping[int, Sheet]) -> dict[int, Sheet]:
    """Only the sessions that have changed are read."""
    sheets = {pk: sheet for pk, sheet in known.items() if versions.get(pk) == sheet.version}
    if changed := versions.keys() - sheets.keys():
        late = [change.session_id for change in late_hands(changed)]
        for pk, tallies in tallies_of(changed).items():
            sheets[pk] = Sheet(versions[pk], tallies, late.count(pk))
    return sheets


def _table(
    row: Any, seats: Sequence[Any], sheet: Sheet, people: Mapping[int, Person], formula: Formula
) -> TableState:
    ids = {f"p{seat.number}": seat.entrant for seat in seats}
    names = {key: people[who].name for key, who in ids.items() if who in people}
    seated = row.session__seats or list(ids)
    paper = {key: Tally(points) for key, points in row.paper.items()}
    tallies = paper or sheet.tallies.players
    if {*seated, *tallies} - ids.keys():
        for player in Player.objects.filter(session=row.session):
            if player.key not in ids and (player.key in seated or player.key in tallies):
                ids[player.key], names[player.key] = -player.pk, player.name
    places = ranking.place_table(tallies, formula.place_ties)
    lines = [
        Line(ids[key], names[key], key in seated, tallies.get(key), places.get(key))
        for key in dict.fromkeys([*seated, *ids])
        if key in names
    ]
    hands, last_row_at = sheet.tallies.hands, sheet.tallies.last_row_at
    return TableState(row.pk, row.number, lines, hands, last_row_at, bool(paper), sheet.late_hands)


def _night(played: RoundState) -> Night:
    return Night([ranking.TableTallies("", table.tallies) for table in played.tables])


def _tables(
    tournament: Tournament, people: Mapping[int, Person], earlier: Reading | None
) -> tuple[dict[int, list[TableState]], dict[int, Sheet]]:
    """By round. Unless the organiser has changed something, only a table with news is read."""
    rows = Table.objects.filter(round__tournament=tournament).values_list(
        "pk",
        "round",
        "number",
        "paper",
        "session",
        "session__version",
        "session__seats",
        named=True,
    )
    known = earlier.sheets if earlier else {}
    sheets = _sheets({row.session: row.session__version for row in rows if row.session}, known)
    kept: dict[int, TableState] = {}
    wanted = Seat.objects.filter(round__tournament=tournament)
    if earlier and earlier.revision == tournament.revision:
        changed = [row.pk for row in rows if sheets.get(row.session) is not known.get(row.session)]
        found = (table for each in earlier.state.rounds for table in each.tables)
        kept = {table.id: table for table in found if table.id not in changed}
        wanted = Seat.objects.filter(table__in=changed)
    seats, tables, formula = defaultdict(list), defaultdict(list), tournament.formula
    for seat in wanted.values_list("table", "entrant", "number", named=True):
        seats[seat.table].append(seat)
    for row in rows:
        sheet = sheets.get(row.session, NO_SHEET)
        table = kept.get(row.pk) or _table(row, seats[row.pk], sheet, people, formula)
        tables[row.round].append(table)
    return tables, sheets


def read(tournament: Tournament, earlier: Reading | None = None) -> Reading:
    people, formula = _people(tournament), tournament.formula
    tables, sheets = _tables(tournament, people, earlier)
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
    state = State(
        version=tournament.revision + sum(sheet.version for sheet in sheets.values()),
        planned_rounds=tournament.planned_rounds,
        final_size=tournament.final,
        has_ended=tournament.ended_at is not None,
        people=people,
        rounds=rounds,
        qualifying=qualifying,
        standings=standings,
    )
    return Reading(tournament.revision, state, sheets)


def read_state(tournament: Tournament) -> State:
    """Under a lock or a snapshot. Nothing is kept, since a transaction may yet be rolled back."""
    return read(tournament).state
