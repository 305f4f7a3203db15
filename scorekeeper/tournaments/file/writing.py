"""A stored tournament as a file. It holds no link."""

import json

from scorekeeper.common.models import snapshot
from scorekeeper.common.numbers import as_json_number
from scorekeeper.exchange.session_file import Document, filled_in, to_document, write_row
from scorekeeper.play.entry_json import from_record, renamed
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.services import read_session
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.settling import format_amount

from ..models import Penalty, Round, Table, Tournament
from .schema import FORMAT


def _late(session: Session) -> list[Document]:
    rows = []
    for change in late_hands([session.pk]):
        hand, names = change.after, Roster(session).names
        # Named here, since the file has no table for it to be due at.
        dealer = {} if "adjustment" in hand["entry"] else {"dealer": hand["dealer"]}
        entry = renamed(from_record(dealer | hand["entry"]), names.__getitem__)
        seats = [names[key] for key in hand["seats"]]
        rows.append(
            write_row(entry, hand["note"]) | filled_in(seats=seats, played_at=hand["played_at"])
        )
    return rows


def _table(table: Table) -> Document:
    document = {"entrants": [seat.entrant.name for seat in table.seats.all()]}
    if (session := table.session) is None:
        return document
    paper = {p.name: table.paper[p.key] for p in session.players.all() if p.key in table.paper}
    sheet = to_document(read_session(session))
    return document | filled_in(paper=paper, session=sheet, late=_late(session))


def _round(played: Round) -> Document:
    ending = played.started_at and {"kind": played.ending, "value": played.length}
    times = filled_in(ending=ending, started_at=played.started_at, closed_at=played.closed_at)
    return times | {"tables": [_table(table) for table in played.tables.all()]}


def tournament_json(tournament: Tournament) -> bytes:
    with snapshot(tournament) as tournament:
        entrants = list(tournament.entrants.all())
        given = Penalty.objects.filter(entrant__tournament=tournament)
        penalties = list(given.select_related("entrant"))
        rounds = tournament.rounds.prefetch_related("tables__seats__entrant", "tables__session")
        draws = [_round(each) for each in rounds]
    document = {
        "tournament_format": FORMAT,
        "title": tournament.title,
        "variant": tournament.variant,
        "rules": tournament.rules,
        "rounds": tournament.planned_rounds,
        "final": tournament.final,
        "ending": {"kind": tournament.ending, "value": tournament.length},
        "place_points": tournament.place_points,
        "place_ties": tournament.place_ties,
        **filled_in(fee=tournament.fee_cents and format_amount(tournament.fee_cents)),
        "currency": tournament.currency,
        "prizes": tournament.prizes,
        "time_zone": tournament.time_zone,
        **filled_in(created_at=tournament.created_at, ended_at=tournament.ended_at),
        "entrants": [
            filled_in(
                name=e.name, paid=e.has_paid, withdrawn=e.has_withdrawn, excused_from=e.excused_from
            )
            for e in entrants
        ],
        "penalties": [
            filled_in(name=each.entrant.name, points=as_json_number(each.points), note=each.note)
            for each in penalties
        ],
        "draws": draws,
    }
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()
