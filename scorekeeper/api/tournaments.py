"""The routes for tournaments."""

from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status
from pydantic import BaseModel, Field

from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.idempotency import Guard, digest, find_receipt
from scorekeeper.common.models import locked
from scorekeeper.common.names import fold
from scorekeeper.common.numbers import as_text
from scorekeeper.exchange.json_validation import validated
from scorekeeper.tournaments.access import TournamentVisit
from scorekeeper.tournaments.forms.sides import sides_in
from scorekeeper.tournaments.models import Table, Tournament
from scorekeeper.tournaments.screens.matches import match_in_words
from scorekeeper.tournaments.services import matches, rounds, setup
from scorekeeper.tournaments.services.calling import set_aside_between
from scorekeeper.tournaments.services.draws import round_in_play
from scorekeeper.tournaments.services.entrants import Named
from scorekeeper.tournaments.state import MatchState, read_state

from . import answers, bodies
from .credentials import TournamentLink
from .parameters import Key, SecretKey, Seen, for_reading, for_writing, or_error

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
    score: str = Field(
        description="An exact decimal: place points less penalties, or a side's matches won."
    )
    ranked: bool = Field(description="False for somebody who has played no hand.")


class TournamentStandings(answers.Versioned):
    standings: list[TournamentStanding]


class TournamentMatch(BaseModel):
    id: str
    stage: Literal["groups", "knockout"]
    group: str | None = Field(description="Its letter.")
    round: int = Field(description="Counts from 1 in each stage.")
    sides: list[str | None] = Field(description="Two names. One that is not known yet is null.")
    games: list[int] | None = Field(description="Null until the match is decided.")
    table: int | None = Field(description="Where it is being played now.")


class TournamentMatches(answers.Versioned):
    matches: list[TournamentMatch]


class WouldSetAside(Refused):
    status = 409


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
    wanted = setup.clean_setup(fields.setup())
    texts = [each for each in fields.entrants if isinstance(each, str)]
    read = iter(sides_in(texts) if wanted.format else map(Named, texts))
    entrants = [
        next(read) if isinstance(e, str) else Named(e.name, e.players) for e in fields.entrants
    ]
    made = setup.create_tournament(wanted, entrants, secret)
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
    if tournament.has_sides:
        called = tournament.matches.filter(is_called=True).order_by("table") if number else []
        return [
            TournamentTable(
                number=match.table,
                players=[player.name for player in match.session.players.all()],
                keeper_link=match.session.keeper_link,
            )
            for match in called
            if match.table and match.session
        ]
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
def start_next_round(
    request: HttpRequest, key: Key = None, version: Seen = None
) -> Status[TournamentTables]:
    tournament, guard = _visit(request).tournament, Guard(f"api {key}" if key else "", seen=version)
    chosen = _chosen(request, tournament)
    with locked(tournament) as tournament:
        if earlier := find_receipt(tournament, guard):
            number = earlier.result
        else:
            tournament = rounds.advance(tournament, guard, chosen)
            playing = round_in_play(tournament)
            number = playing.number if playing else None
        tables = _tables(tournament, number)
    return Status(201 if number else 200, TournamentTables(tables=tables))


def _match(match: MatchState) -> TournamentMatch:
    return TournamentMatch(
        id=match.key,
        stage="groups" if match.group else "knockout",
        group=match.group or None,
        round=match.match.round,
        sides=[side.name if side else None for side in match.sides],
        games=list(match.games) if match.games else None,
        table=match.table,
    )


@router.get("/tournament/matches", response=for_reading(TournamentMatches))
def list_matches(request: HttpRequest) -> TournamentMatches:
    visit = _visit(request)
    listed = [_match(match) for match in visit.state.drawn_matches]
    return TournamentMatches(matches=listed, version=visit.state.version)


def _winner(match: MatchState, result: bodies.MatchResult) -> int:
    if (result.games is None) == (result.walkover is None):
        raise Refused("result", _("Give either “games” or “walkover”."), "games")
    if result.games:
        side = match.sides[result.games[0] < result.games[1]]
    else:
        side = next(
            (s for s in match.sides if s and fold(s.name) == fold(result.walkover or "")), None
        )
        if side is None and all(match.sides):
            raise Refused("unknown_name", _("That side is not in this match."), "walkover")
    return side.id if side else 0


@router.put(
    "/tournament/matches/{id}",
    response=for_writing(200, TournamentMatch),
    openapi_extra=bodies.RESULT_BODY,
)
def set_result(
    request: HttpRequest, id: str, key: Key = None, version: Seen = None
) -> TournamentMatch:
    body = bodies.body_of(request)
    result = validated(bodies.MatchResult, body)
    guard = Guard(f"api {key}" if key else "", digest(id, body), version)
    with locked(_visit(request).tournament) as tournament:
        before = read_state(tournament)
        match = or_missing(before.matches.get(id))
        given = guard, id, _winner(match, result), result.games
        is_current = version is None or version >= before.version
        after = read_state(matches.set_result(tournament, *given, may_correct=is_current))
        if (later := set_aside_between(before, after)) and not result.set_aside:
            message = _("Send “set_aside”: true to set these aside: %(matches)s")
            listed = "; ".join(map(match_in_words, later))
            raise WouldSetAside("would_set_aside", message % {"matches": listed}, "set_aside")
    return _match(after.matches[id])


@router.get("/tournament/standings", response=for_reading(TournamentStandings))
def read_tournament_standings(request: HttpRequest) -> TournamentStandings:
    state = _visit(request).state
    return TournamentStandings(
        version=state.version,
        standings=[
            TournamentStanding(
                place=row.place,
                name=state.people[row.who].name,
                score=as_text(row.score),
                ranked=row.is_ranked,
            )
            for row in state.standings
        ],
    )
