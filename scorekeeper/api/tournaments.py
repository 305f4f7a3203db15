"""The routes for tournaments."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status
from pydantic import BaseModel, Field

from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import Guard, digest, find_receipt
from scorekeeper.common.models import locked
from scorekeeper.common.names import fold
from scorekeeper.common.numbers import as_text
from scorekeeper.exchange.json_validation import validated
from scorekeeper.tournaments.access import TournamentVisit
from scorekeeper.tournaments.models import Table, Tournament
from scorekeeper.tournaments.services import rounds, setup
from scorekeeper.tournaments.services.draws import round_in_play

from . import answers, bodies
from .credentials import TournamentLink
from .parameters import Key, SecretKey, for_reading, for_writing, or_error

router = Router(auth=TournamentLink())


class TournamentTable(BaseModel):
    number: int
    players: list[str] = Field(description="In order of play, the first dealer first.")
    keeper_link: str = Field(description="Of the table's session.")


class TournamentTables(BaseModel):
    tables: list[TournamentTable]


class TournamentStanding(BaseModel):
    place: int = Field(description="Those who are not ranked come after the last.")
    name: str
    score: str = Field(description="An exact decimal: the rounds' place points, less penalties.")
    ranked: bool = Field(description="False for somebody who has played no hand.")


class TournamentStandings(BaseModel):
    standings: list[TournamentStanding]


def _visit(request: HttpRequest) -> TournamentVisit:
    visit: TournamentVisit = request.auth  # type: ignore[attr-defined]
    return visit


@router.post(
    "/tournaments",
    auth=None,
    response=or_error(201, answers.Links, 413, 422),
    openapi_extra=bodies.TOURNAMENT_BODY,
)
def create_tournament(request: HttpRequest, key: SecretKey = None) -> Status[answers.Links]:
    body = bodies.body_of(request)
    fields, secret = validated(bodies.NewTournament, body), digest("api", key, body) if key else ""
    made = setup.create_tournament(fields.setup(), fields.entrants, secret)
    return Status(201, answers.Links(keeper_link=made.keeper_link, watch_link=made.watch_link))


def _chosen(request: HttpRequest, tournament: Tournament) -> list[int] | None:
    # A client may send an empty form where it has nothing to say.
    has_body = request.content_type != "multipart/form-data" and request.body.strip()
    body = bodies.body_of(request) if has_body else None
    if body is None or (names := validated(bodies.NextRound, body).qualifiers) is None:
        return None
    ids = {fold(name): pk for pk, name in tournament.entrants.values_list("pk", "name")}
    if unknown := next((name for name in names if fold(name) not in ids), None):
        message = _("%(player)s is not listed.") % {"player": unknown[:40]}
        raise Refused("unknown_name", message, "qualifiers")
    return [ids[fold(name)] for name in names]


def _tables(tournament: Tournament, number: int | None) -> list[TournamentTable]:
    tables = Table.objects.filter(round__tournament=tournament, round__number=number or 0)
    return [
        TournamentTable(
            number=table.number,
            players=[seat.entrant.name for seat in table.seats.all()],
            keeper_link=table.session.keeper_link,
        )
        for table in tables.select_related("session").prefetch_related("seats__entrant")
        if table.session
    ]


@router.post(
    "/tournament/rounds",
    response=for_writing(201, TournamentTables) | {200: TournamentTables},
    openapi_extra=bodies.ROUND_BODY,
)
def start_next_round(request: HttpRequest, key: Key = None) -> Status[TournamentTables]:
    tournament, guard = _visit(request).tournament, Guard(f"api {key}" if key else "")
    chosen = _chosen(request, tournament)
    with locked(tournament) as tournament:
        if earlier := find_receipt(tournament, guard):
            number = earlier.result
        else:
            playing = round_in_play(rounds.advance(tournament, guard, chosen))
            number = playing.number if playing else None
        tables = _tables(tournament, number)
    return Status(201 if tables else 200, TournamentTables(tables=tables))


@router.get("/tournament/standings", response=for_reading(TournamentStandings))
def read_tournament_standings(request: HttpRequest) -> TournamentStandings:
    state = _visit(request).state
    return TournamentStandings(
        standings=[
            TournamentStanding(
                place=row.place,
                name=state.people[row.who].name,
                score=as_text(row.score),
                ranked=row.is_ranked,
            )
            for row in state.standings
        ]
    )
