"""Storing a checked file as a new tournament, with new links."""

from collections.abc import Mapping, Sequence
from functools import partial

from scorekeeper.common.idempotency import Guard
from scorekeeper.common.jobs import Job, create_in_steps
from scorekeeper.common.models import locked
from scorekeeper.common.rooms import room_of
from scorekeeper.play.entry_json import renamed
from scorekeeper.play.models import Session
from scorekeeper.play.services import NewSession
from scorekeeper.play.services.hosting import HOSTS_PHONE
from scorekeeper.play.services.new_hand import NewHand
from scorekeeper.play.services.uncounted_hands import LATE, store_uncounted
from scorekeeper.play.services.withdrawing import withdraw
from scorekeeper.ranking.matches import group_key

from ..models import Entrant, Match, Penalty, Round, Seat, Table, Tournament
from ..services.calling import following_matches
from ..services.draws import make_cards
from ..services.rounds import replace_undone
from .matches import FileMatch
from .reading import FileTable, TournamentFile
from .sheets import FileSheet


def _session(
    job: Job, tournament: Tournament, sheet: FileSheet | None, phone: str = ""
) -> Session | None:
    if sheet is None:
        return None
    session = NewSession(sheet.data, room_of(tournament)).store_in(job)
    keys = {name: f"p{number}" for number, name in enumerate(sheet.data.players)}
    for row in sheet.late:
        seats = tuple(keys[name] for name in row.seats or ())
        entry = renamed(row.entry, lambda name: keys.get(name, name))
        due = getattr(entry, "dealer", None) or seats[0]
        played_at = row.played_at or session.started_at
        hand = NewHand(
            entry, row.note, seats, due, session.rule_set, Guard(phone=phone), played_at=played_at
        )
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
            session=_session(job, played.tournament, table.sheet),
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


def _match(job: Job, tournament: Tournament, match: FileMatch, ids: Mapping[str, int]) -> Match:
    fields, (home, away) = match.fields, (ids[name] for name in match.sides)
    return Match(
        tournament=tournament,
        key=fields.id or group_key(home, away),
        home_id=home,
        away_id=away,
        games_to_win=match.games_to_win,
        games=fields.games,
        source=(fields.source or Match.Source.TYPED) if fields.games else Match.Source.SHEET,
        is_restarted=fields.restarted,
        table=fields.table or None,
        is_called=bool(fields.called and fields.table and match.sheet),
        session=_session(job, tournament, match.sheet),
    )


def _store_undone(job: Job, tournament: Tournament, file: TournamentFile) -> None:
    for fields, sheet in zip(file.fields.undone, file.undone, strict=True):
        session = _session(job, tournament, sheet, HOSTS_PHONE)
        assert session is not None
        with job.step():
            place = {"round_number": fields.round, "number": fields.table}
            tournament.undone_tables.create(session=withdraw(session), **place)
    with job.step():
        for started in tournament.rounds.exclude(started_at=None):
            replace_undone(tournament, started)


def _store(file: TournamentFile, job: Job) -> Tournament:
    fields = file.fields
    tournament = Tournament(ended_at=fields.ended_at, **vars(file.setup))
    tournament.created_at = fields.created_at or tournament.created_at
    tournament.is_paused = fields.paused
    entrants = {
        name: Entrant(
            tournament=tournament,
            name=name,
            players=players,
            has_paid=each.paid,
            has_withdrawn=each.withdrawn or each.never_came,
            never_came=each.never_came,
            excused_from=each.excused_from,
        )
        for (name, players), each in zip(file.entrants, fields.entrants, strict=True)
    }
    with job.step():
        tournament.save()
        job.made(tournament)
        Entrant.objects.bulk_create(entrants.values())
        make_cards(tournament, at_least=max([1, *(len(each.tables) for each in file.rounds)]))
    job.insert(
        Penalty,
        (
            Penalty(entrant=entrants[name], points=p.points, note=p.note)
            for name, p in file.penalties
        ),
    )
    ids = {name: entrant.pk for name, entrant in entrants.items()}
    for number, (played, read) in enumerate(zip(fields.draws, file.rounds, strict=True), start=1):
        stored = Round(
            tournament=tournament,
            number=number,
            stage=read.stage,
            draw=[[ids[s] if s and number == 1 else s for s in part] for part in read.draw],
            tie_order=[ids[name] for name in read.tie_order],
            ending=played.ending.kind if played.ending else tournament.ending,
            length=played.ending.value if played.ending else tournament.length,
            started_at=played.started_at,
            closed_at=played.closed_at,
        )
        _store_round(job, stored, read.tables, entrants)
    _store_undone(job, tournament, file)
    job.insert(Match, [_match(job, tournament, match, ids) for match in file.matches])
    with job.step(), following_matches(tournament):
        pass  # a file need not say which matches are at a table
    return tournament


def store_tournament(file: TournamentFile, key: str = "") -> Tournament:
    """All or nothing. The same secret `key` again gives the same tournament."""
    return create_in_steps(Tournament, key, partial(_store, file))
