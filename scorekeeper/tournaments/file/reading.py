"""Checking a tournament file, whole, before anything is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_number
from scorekeeper.common.errors import Refused
from scorekeeper.common.names import fold
from scorekeeper.common.times import check_time
from scorekeeper.exchange.json_validation import check_format, validated, within
from scorekeeper.play.wording.faults import rule_errors_in_words
from scorekeeper.scoring import get_variant
from scorekeeper.scoring.seating import check_seats

from .. import limits
from ..models import Penalty, Stage, Tournament
from ..services.entrants import Named, clean_entrants, clean_penalty
from ..services.setup import Setup, clean_setup
from ..services.sheets import round_settings
from ..services.tables import check_totals
from .matches import FileMatch, read_draw, read_match
from .schema import FORMAT, RoundFields, TableFields, TournamentFields
from .sheets import FileSheet, known, read_sheet


@dataclass(frozen=True)
class FileTable:
    """`entrants` has each one's number on the sheet, and `paper` is by player's key."""

    entrants: dict[str, int]
    sheet: FileSheet | None
    paper: dict[str, int]


@dataclass(frozen=True)
class FileRound:
    stage: Stage
    tables: list[FileTable]
    draw: list[list[str | None]]
    tie_order: list[str]


@dataclass(frozen=True)
class TournamentFile:
    fields: TournamentFields
    setup: Setup
    entrants: list[Named]
    penalties: list[tuple[str, Penalty]]
    rounds: list[FileRound]
    matches: list[FileMatch]
    undone: list[FileSheet]


def _sheet(table: TableFields, played: RoundFields, setup: Setup) -> FileSheet:
    """It takes its round's length and times."""
    sheet = read_sheet(table, setup.variant)
    data, ending = sheet.data, played.ending
    kind, length = (ending.kind, ending.value) if ending else (setup.ending, setup.length)
    seats = data.next_seats or next((r.seats for r in data.rows[::-1] if r.seats), data.seats)
    data = replace(
        data,
        settings=round_settings(data.settings.title, kind, length, len(seats or data.players)),
        started_at=played.started_at,
        ended_at=played.closed_at or (data.ended_at or played.started_at if table.paper else None),
    )
    return replace(sheet, data=data)


def _table(
    table: TableFields, played: RoundFields, setup: Setup, names: Mapping[str, str]
) -> FileTable:
    entrants = [known(name, names, "entrants") for name in table.entrants]
    if (table.session is None) != (played.started_at is None):
        raise Refused("session", _("A table has a session once its round has started."), "session")
    if table.session is None:
        if table.paper or table.late:
            raise Refused("not_started", _("This round has not started."))
        with rule_errors_in_words():
            check_seats(get_variant(setup.variant), entrants)
        return FileTable({name: number for number, name in enumerate(entrants)}, None, {})
    sheet = _sheet(table, played, setup)
    listed = sheet.data.players
    players = {fold(name): name for name in listed}
    numbers = {name: listed.index(known(name, players, "players")) for name in entrants}
    keys = {fold(name): f"p{number}" for number, name in enumerate(listed)}
    paper = {known(name, keys, "paper"): total for name, total in table.paper.items()}
    check_totals(paper)
    return FileTable(numbers, sheet, paper)


def _stage_of(file: TournamentFields, setup: Setup, number: int) -> Stage:
    played, is_last = file.draws[number - 1], number == len(file.draws)
    for field in ("started_at", "closed_at"):
        check_time(getattr(played, field), field)
    if played.ending:
        check_number(played.ending.value, limits.LENGTH, "ending", least=1)
    if number > len(stages := Tournament(**vars(setup)).stages):
        raise Refused("too_many", _("The tournament does not have so many rounds."))
    if not played.closed_at and (not is_last or file.ended_at):
        raise Refused("missing", _("This field is needed."), "closed_at")
    if played.closed_at and not played.started_at:
        raise Refused("missing", _("This field is needed."), "started_at")
    return stages[number - 1]


def _round(
    file: TournamentFields, setup: Setup, number: int, names: Mapping[str, str]
) -> FileRound:
    stage, played, tables = _stage_of(file, setup, number), file.draws[number - 1], []
    if stage.has_matches:
        draw = read_draw(played, stage, names, file.draws[0].draw if number > 1 else ())
        return FileRound(stage, [], draw, [known(n, names, "tie_order") for n in played.tie_order])
    if played.draw or not 1 <= len(played.tables) <= (
        1 if stage is Stage.FINAL else limits.ENTRANTS
    ):
        raise Refused("tables", _("A round needs a table, and the final has only one."), "tables")
    for index, table in enumerate(played.tables, start=1):
        with within(_("Table %(number)d") % {"number": index}):
            tables.append(_table(table, played, setup, names))
    seated = [known(name, names, "") for table in played.tables for name in table.entrants]
    if twice := next((name for name in seated if seated.count(name) > 1), None):
        message = _("%(player)s cannot take two seats in one round.") % {"player": twice}
        raise Refused("seated_twice", message)
    return FileRound(stage, tables, [], [])


def _check_size(file: TournamentFields) -> None:
    tables = [
        *(table for played in file.draws for table in played.tables),
        *file.matches,
        *file.undone,
    ]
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
    check_format(document, "tournament_format", FORMAT)
    file = validated(TournamentFields, document)
    if uploaded:
        _check_size(file)
    setup = clean_setup(file.setup())
    given = [Named(each.name, each.players) for each in file.entrants]
    listed = clean_entrants(get_variant(setup.variant), given)
    names = {fold(each.name): each.name for each in listed}
    for field in ("created_at", "ended_at"):
        check_time(getattr(file, field), field)
    for entrant in file.entrants:
        check_number(entrant.excused_from or 0, limits.ROUNDS + 1, "excused_from")
    with within("penalties"):
        penalties = [
            (known(each.name, names, "name"), clean_penalty(each.points, each.note))
            for each in file.penalties
        ]
    rounds, matches = [], []
    for number in range(1, len(file.draws) + 1):
        with within(_("Round %(number)d") % {"number": number}):
            rounds.append(_round(file, setup, number, names))
    if file.matches and not (setup.format and listed):
        message = _("Groups and knockouts are for games between fixed sides.")
        raise Refused("not_sides", message, "matches")
    for number, match in enumerate(file.matches, start=1):
        with within(_("Match %(number)d") % {"number": number}):
            matches.append(read_match(match, setup, names, len(listed[0].players)))
    with within("undone"):
        for table in file.undone:
            check_number(table.round, limits.ROUNDS + 1, "round", least=1)
            check_number(table.table, limits.ENTRANTS, "table", least=1)
        undone = [read_sheet(table, setup.variant) for table in file.undone]
    return TournamentFile(file, setup, listed, penalties, rounds, matches, undone)
