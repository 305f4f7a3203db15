"""Checking a tournament file, whole, before anything is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_number
from scorekeeper.common.errors import Refused
from scorekeeper.common.names import clean_text, fold
from scorekeeper.common.times import check_time
from scorekeeper.exchange.json_validation import check_format, validated, within
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play.session_data import SessionData, Settings, WrittenRow
from scorekeeper.play.wording.faults import rule_errors_in_words
from scorekeeper.scoring import get_variant
from scorekeeper.scoring.seating import check_seats

from .. import limits
from ..models import Penalty
from ..services.entrants import clean_entrants, clean_penalty
from ..services.setup import Setup, clean_setup
from ..services.tables import check_totals
from .schema import FORMAT, RoundFields, TableFields, TournamentFields


@dataclass(frozen=True)
class FileTable:
    """`entrants` has each one's number on the sheet, and `paper` is by player's key."""

    entrants: dict[str, int]
    data: SessionData | None
    paper: dict[str, int]
    late: tuple[WrittenRow, ...]


@dataclass(frozen=True)
class TournamentFile:
    fields: TournamentFields
    setup: Setup
    names: list[str]
    penalties: list[tuple[str, Penalty]]
    tables: list[list[FileTable]]


def _known(name: str, names: Mapping[str, str], field: str) -> str:
    if (known := names.get(fold(clean_text(name, len(name), field)))) is None:
        raise Refused("unknown_name", _("%(player)s is not listed.") % {"player": name[:40]}, field)
    return known


def _session_data(
    table: TableFields, played: RoundFields, setup: Setup
) -> tuple[SessionData, SessionData]:
    """The table's session, and a copy of it whose only rows are the late hands."""
    assert table.session is not None
    data = from_document(table.session)
    if data.variant != setup.variant:
        raise Refused("other_game", _("This is not the tournament's game."), "variant")
    if data.costs or data.payments or data.settings.terms.stake_cents:
        raise Refused("has_money", _("A tournament's table has no money of its own."))
    ending = (played.ending.kind, played.ending.value) if played.ending else None
    kind, length = ending or (setup.ending, setup.length)
    data = replace(
        data,
        settings=Settings(data.settings.title, ending=kind, ending_value=length),
        started_at=played.started_at,
        ended_at=played.closed_at or (data.ended_at or played.started_at if table.paper else None),
    )
    rules = data.next_rules or next((r.rules for r in data.rows[::-1] if r.rules), None)
    start = {key: table.session[key] for key in ("format", "variant", "players")}
    late = start | {"rules": dict(rules or data.rules), "hands": table.late}
    late["seats"] = list(data.next_seats or data.seats or data.players)
    with within("late"):
        return data, from_document(late)


def _table(
    table: TableFields, played: RoundFields, setup: Setup, names: Mapping[str, str]
) -> FileTable:
    entrants = [_known(name, names, "entrants") for name in table.entrants]
    if (table.session is None) != (played.started_at is None):
        raise Refused("session", _("A table has a session once its round has started."), "session")
    if table.session is None:
        if table.paper or table.late:
            raise Refused("not_started", _("This round has not started."))
        with rule_errors_in_words():
            check_seats(get_variant(setup.variant), entrants)
        return FileTable({name: number for number, name in enumerate(entrants)}, None, {}, ())
    data, late = _session_data(table, played, setup)
    players = {fold(name): name for name in data.players}
    numbers = {name: data.players.index(_known(name, players, "players")) for name in entrants}
    keys = {fold(name): f"p{number}" for number, name in enumerate(data.players)}
    paper = {_known(name, keys, "paper"): total for name, total in table.paper.items()}
    check_totals(paper)
    rows, seats = [], late.seats
    for row in late.rows:
        seats = row.seats or seats
        rows.append(replace(row, seats=seats))
    return FileTable(numbers, data, paper, tuple(rows))


def _check_round(file: TournamentFields, setup: Setup, number: int) -> None:
    played, is_last = file.draws[number - 1], number == len(file.draws)
    for field in ("started_at", "closed_at"):
        check_time(getattr(played, field), field)
    if played.ending:
        check_number(played.ending.value, limits.LENGTH, "ending", least=1)
    if number > setup.planned_rounds + bool(setup.final):
        raise Refused("too_many", _("The tournament does not have so many rounds."))
    if not played.closed_at and (not is_last or file.ended_at):
        raise Refused("missing", _("This field is needed."), "closed_at")
    if played.closed_at and not played.started_at:
        raise Refused("missing", _("This field is needed."), "started_at")
    most = 1 if number > setup.planned_rounds else limits.ENTRANTS
    if not 1 <= len(played.tables) <= most:
        raise Refused("tables", _("A round needs a table, and the final has only one."), "tables")


def _round(
    file: TournamentFields, setup: Setup, number: int, names: Mapping[str, str]
) -> list[FileTable]:
    _check_round(file, setup, number)
    played, tables = file.draws[number - 1], []
    for index, table in enumerate(played.tables, start=1):
        with within(_("Table %(number)d") % {"number": index}):
            tables.append(_table(table, played, setup, names))
    seated = [_known(name, names, "") for table in played.tables for name in table.entrants]
    if twice := next((name for name in seated if seated.count(name) > 1), None):
        message = _("%(player)s cannot take two seats in one round.") % {"player": twice}
        raise Refused("seated_twice", message)
    return tables


def _check_size(file: TournamentFields) -> None:
    tables = [table for played in file.draws for table in played.tables]
    hands = [(table.session or {}).get("hands") for table in tables]
    count = sum(len(rows) for rows in hands if isinstance(rows, list))
    if sum(len(table.late) for table in tables) > limits.UPLOADED_LATE_HANDS:
        message = _("This file has over %(most)d late hands. Import it with “scorekeeper import”.")
        raise Refused("too_many_hands", message % {"most": limits.UPLOADED_LATE_HANDS})
    if count > limits.UPLOADED_ROWS:
        message = _("This file has over %(most)d hands. Import it with “scorekeeper import”.")
        raise Refused("too_many_hands", message % {"most": limits.UPLOADED_ROWS})


def read_tournament(document: object, *, uploaded: bool = False) -> TournamentFile:
    """Raises `Refused`. Show it with `located`."""
    if not isinstance(document, dict) or "tournament_format" not in document:
        raise Refused("not_a_tournament", _("This is not a tournament's file."))
    check_format(document, "tournament_format", FORMAT)
    file = validated(TournamentFields, document)
    if uploaded:
        _check_size(file)
    setup, listed = clean_setup(file.setup()), clean_entrants([e.name for e in file.entrants])
    names = {fold(name): name for name in listed}
    for field in ("created_at", "ended_at"):
        check_time(getattr(file, field), field)
    for entrant in file.entrants:
        check_number(entrant.excused_from or 0, limits.ROUNDS + 1, "excused_from")
    with within("penalties"):
        penalties = [
            (_known(each.name, names, "name"), clean_penalty(each.points, each.note))
            for each in file.penalties
        ]
    tables = []
    for number in range(1, len(file.draws) + 1):
        with within(_("Round %(number)d") % {"number": number}):
            tables.append(_round(file, setup, number, names))
    return TournamentFile(file, setup, listed, penalties, tables)
