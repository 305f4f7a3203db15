"""Storing a checked file as a new tournament, with new links."""

from collections.abc import Mapping, Sequence
from functools import partial

from scorekeeper.common.jobs import Job, create_in_steps
from scorekeeper.common.models import locked
from scorekeeper.common.rooms import room_of
from scorekeeper.play.entry_json import renamed
from scorekeeper.play.models import Session
from scorekeeper.play.services import NewSession
from scorekeeper.play.services.new_hand import NewHand
from scorekeeper.play.services.uncounted_hands import LATE, store_uncounted

from ..models import Entrant, Penalty, Round, Seat, Table, Tournament
from ..services.draws import make_cards
from ..services.setup import clean_setup
from .reading import FileTable, TournamentFile


def _session(job: Job, tournament: Tournament, table: FileTable) -> Session | None:
    if table.data is None:
        return None
    session = NewSession(table.data, room_of(tournament)).store_in(job)
    keys = {name: f"p{number}" for number, name in enumerate(table.data.players)}
    for row in table.late:
        seats = tuple(keys[name] for name in row.seats or ())
        entry = renamed(row.entry, lambda name: keys.get(name, name))
        due = getattr(entry, "dealer", None) or seats[0]
        played_at = row.played_at or session.started_at
        hand = NewHand(entry, row.note, seats, due, session.rule_set, played_at=played_at)
        with job.step(), locked(session) as session:
            store_uncounted(session, hand, session.row_count + 1, LATE)
    return session


def _store_round(
    job: Job, played: Round, tables: Sequence[FileTable], entrants: Mapping[str, Entrant]
) -> None:
    stored = [
        Table(
            round=played,
            number=number,
            session=_session(job, played.tournament, table),
            paper=table.paper,
        )
        for number, table in enumerate(tables, start=1)
    ]
    with job.step():
        played.save()
        Table.objects.bulk_create(stored)
        Seat.objects.bulk_create(
            Seat(round=played, table=made, entrant=entrants[name], number=seat)
            for made, table in zip(stored, tables, strict=True)
            for name, seat in table.entrants.items()
        )


def _store(file: TournamentFile, job: Job) -> Tournament:
    fields = file.fields
    tournament = Tournament(ended_at=fields.ended_at, **vars(clean_setup(file.setup)))
    tournament.created_at = fields.created_at or tournament.created_at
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
    with job.step():
        tournament.save()
        job.made(tournament)
        Entrant.objects.bulk_create(entrants.values())
        make_cards(tournament, at_least=max(map(len, file.tables), default=1))
    job.insert(
        Penalty,
        (
            Penalty(entrant=entrants[name], points=p.points, note=p.note)
            for name, p in file.penalties
        ),
    )
    for number, (played, tables) in enumerate(zip(fields.draws, file.tables, strict=True), start=1):
        stored = Round(
            tournament=tournament,
            number=number,
            is_final=number > tournament.planned_rounds,
            ending=played.ending.kind if played.ending else tournament.ending,
            length=played.ending.value if played.ending else tournament.length,
            started_at=played.started_at,
            closed_at=played.closed_at,
        )
        _store_round(job, stored, tables, entrants)
    return tournament


def store_tournament(file: TournamentFile, key: str = "") -> Tournament:
    """All or nothing. The same secret `key` again gives the same tournament."""
    return create_in_steps(Tournament, key, partial(_store, file))
