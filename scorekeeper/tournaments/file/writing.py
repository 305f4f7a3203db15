"""A stored tournament as a file. It holds no link."""

import json
from collections.abc import Mapping

from scorekeeper.common.models import snapshot
from scorekeeper.common.numbers import as_json_number
from scorekeeper.exchange.session_file import Document, filled_in, to_document, write_row
from scorekeeper.play.entry_json import from_record, renamed
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.services import read_session
from scorekeeper.play.services.hosting import unsent_hands
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.ranking.matches import GROUP_KEY
from scorekeeper.settling import format_amount

from ..models import Match, Penalty, Round, Table, Tournament, UndoneTable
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


def _sheet(session: Session) -> Document:
    return filled_in(session=to_document(read_session(session)), late=_late(session))


def _table(table: Table) -> Document:
    document = {"entrants": [seat.entrant.name for seat in table.seats.all()]}
    if (session := table.session) is None:
        return document
    paper = {p.name: table.paper[p.key] for p in session.players.all() if p.key in table.paper}
    return document | filled_in(paper=paper) | _sheet(session)


def _match(match: Match, names: Mapping[int, str]) -> Document:
    document = filled_in(
        id=None if match.key.startswith(GROUP_KEY) else match.key,
        sides=[names[match.home_id], names[match.away_id]],
        games_to_win=match.games_to_win,
        games=match.games,
        source=match.games and match.source,
        table=match.table,
        called=match.is_called,
        restarted=match.is_restarted,
    )
    return document | (_sheet(match.session) if match.session else {})


def _undone(table: UndoneTable) -> Document:
    """Empty if none of its hands is set aside or waits for the next start."""
    sheet = _sheet(table.session)
    if not unsent_hands(table.session):
        sheet["session"]["hands"] = []
        if "late" not in sheet:
            return {}
    return {"round": table.round_number, "table": table.number} | sheet


def _round(played: Round, names: Mapping[int, str]) -> Document:
    ending = played.started_at and {"kind": played.ending, "value": played.length}
    return filled_in(
        ending=None if played.draw else ending,
        started_at=played.started_at,
        closed_at=played.closed_at,
        tables=[_table(table) for table in played.tables.all()],
        draw=[[names.get(side, side) for side in part] for part in played.draw],
        tie_order=[names[who] for who in played.tie_order if who in names],
    )


def _format(tournament: Tournament) -> Document:
    if tournament.has_sides:
        return {"format": tournament.format, "qualify": tournament.qualify} | filled_in(
            groups=tournament.groups,
            third_place=tournament.third_place,
            tables=tournament.tables,
            paused=tournament.is_paused,
        )
    return {
        "rounds": tournament.planned_rounds,
        "final": tournament.final,
        "ending": {"kind": tournament.ending, "value": tournament.length},
        "place_points": tournament.place_points,
        "place_ties": tournament.place_ties,
    }


def tournament_json(tournament: Tournament) -> bytes:
    with snapshot(tournament) as tournament:
        entrants = list(tournament.entrants.all())
        given = Penalty.objects.filter(entrant__tournament=tournament)
        penalties = list(given.select_related("entrant"))
        rounds = tournament.rounds.prefetch_related("tables__seats__entrant", "tables__session")
        names = {entrant.pk: entrant.name for entrant in entrants}
        draws = [_round(each, names) for each in rounds]
        matches = [_match(each, names) for each in tournament.matches.select_related("session")]
        undone = map(_undone, tournament.undone_tables.select_related("session").order_by("pk"))
        waiting = list(filter(None, undone))
    document = {
        "tournament_format": FORMAT,
        "title": tournament.title,
        "variant": tournament.variant,
        "rules": tournament.rules,
        **_format(tournament),
        **filled_in(fee=tournament.fee_cents and format_amount(tournament.fee_cents)),
        "currency": tournament.currency,
        "prizes": tournament.prizes,
        "time_zone": tournament.time_zone,
        **filled_in(starts_at=tournament.starts_at, place=tournament.place),
        **filled_in(created_at=tournament.created_at, ended_at=tournament.ended_at),
        "entrants": [
            filled_in(
                name=e.name,
                players=e.players,
                paid=e.has_paid,
                withdrawn=e.has_withdrawn,
                never_came=e.never_came,
                excused_from=e.excused_from,
            )
            for e in entrants
        ],
        "penalties": [
            filled_in(name=each.entrant.name, points=as_json_number(each.points), note=each.note)
            for each in penalties
        ],
        "draws": draws,
        **filled_in(matches=matches, undone=waiting),
    }
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()
