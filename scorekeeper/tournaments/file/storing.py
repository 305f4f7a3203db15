"""Storing a checked file as a new tournament, with new links."""

from functools import partial

from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.common.models import locked
from scorekeeper.common.rooms import room_of
from scorekeeper.play.entry_json import renamed
from scorekeeper.play.models import Session, new_uid
from scorekeeper.play.services import store_evening
from scorekeeper.play.services.aside import LATE
from scorekeeper.play.services.waiting import WaitingHand, set_aside

from ..models import Entrant, Penalty, Seat, Tournament
from ..services.draws import make_cards
from ..services.setup import found_tournament
from .reading import FileTable, TournamentFile


def _session(tournament: Tournament, table: FileTable) -> Session | None:
    if table.evening is None:
        return None
    session = store_evening(table.evening, host=room_of(tournament))
    keys = {name: f"p{number}" for number, name in enumerate(table.evening.players)}
    for row in table.late:
        seats = tuple(keys[name] for name in row.seats or ())
        entry = renamed(row.entry, lambda name: keys.get(name, name))
        due = getattr(entry, "dealer", None) or seats[0]
        played_at = row.played_at or session.started_at
        waiting = WaitingHand(
            entry, row.note, seats, due, session.rule_set, played_at, new_uid(), UNGUARDED
        )
        with locked(session) as session:
            set_aside(session, waiting, session.row_count + 1, LATE)
    return session


def _fill(file: TournamentFile, tournament: Tournament) -> None:
    fields = file.fields
    tournament.created_at = fields.created_at or tournament.created_at
    tournament.ended_at = fields.ended_at
    tournament.save()
    entrants = {
        name: Entrant(
            tournament=tournament,
            name=name,
            has_paid=each.paid,
            has_withdrawn=each.withdrawn,
            excused_from=each.excused_from,
        )
        for name, each in zip(file.names, fields.entrants, strict=True)
    }
    Entrant.objects.bulk_create(entrants.values())
    Penalty.objects.bulk_create(
        Penalty(entrant=entrants[name], points=each.points, note=each.note)
        for name, each in file.penalties
    )
    for number, (played, tables) in enumerate(zip(fields.draws, file.tables, strict=True), start=1):
        stored = tournament.rounds.create(
            number=number,
            is_final=number > tournament.planned_rounds,
            ending=played.ending.kind if played.ending else tournament.ending,
            length=played.ending.value if played.ending else tournament.length,
            started_at=played.started_at,
            closed_at=played.closed_at,
        )
        for index, table in enumerate(tables, start=1):
            session = _session(tournament, table)
            made = stored.tables.create(number=index, session=session, paper=table.paper)
            Seat.objects.bulk_create(
                Seat(
                    round=stored,
                    table=made,
                    entrant=entrants[name],
                    number=seat,
                )
                for name, seat in table.entrants.items()
            )
    make_cards(tournament, at_least=max(map(len, file.tables), default=1))


def store_tournament(file: TournamentFile, key: str = "") -> Tournament:
    """All or nothing. The same secret `key` again gives the same tournament."""
    return found_tournament(file.setup, key, partial(_fill, file))
