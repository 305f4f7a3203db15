"""Checking a file's groups, its bracket and its matches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_number
from scorekeeper.common.errors import Refused
from scorekeeper.scoring import get_variant, make_rules

from .. import limits
from ..models import Stage
from ..services.matches import check_games
from ..services.setup import Setup
from ..services.sheets import match_settings
from ..state.matches import group_label
from .schema import MatchFields, RoundFields
from .sheets import FileSheet, known, read_sheet


@dataclass(frozen=True)
class FileMatch:
    fields: MatchFields
    sides: list[str]
    games_to_win: int
    sheet: FileSheet | None


def read_draw(
    played: RoundFields, stage: Stage, names: Mapping[str, str], groups: Sequence[Sequence[object]]
) -> list[list[str | None]]:
    """After `groups`, a knockout names places in them."""
    places = [
        f"{group_label(i)}{n + 1}" for i, group in enumerate(groups) for n in range(len(group))
    ]
    among = {place.casefold(): place for place in places} if groups else names
    draw = [[side and known(side, among, "draw") for side in part] for part in played.draw]
    sides = [side for part in draw for side in part if side]
    if stage is Stage.GROUPS:
        fits = all(2 <= len(group) <= 2 * limits.GROUP_SIZE and all(group) for group in draw)
    else:
        fits = len(draw).bit_count() == 1 and all(len(pair) == 2 and any(pair) for pair in draw)
    if played.tables or not (draw and fits) or len(sides) > len(set(sides)):
        message = _(
            "Give groups of two or more, or 1, 2, 4, 8… pairs with null for a bye. Each side "
            "stands once."
        )
        raise Refused("draw", message, "draw")
    return draw


def _sheet(fields: MatchFields, setup: Setup, people: int) -> FileSheet:
    sheet = read_sheet(fields, setup.variant)
    data = sheet.data
    seatings = [data.seats, data.next_seats, *(row.seats for row in (*data.rows, *sheet.late))]
    if len(data.players) != people or any(each not in (None, data.players) for each in seatings):
        message = _("The players of the two sides sit alternately, and keep their seats.")
        raise Refused("seats", message, "session")
    return replace(sheet, data=replace(data, settings=match_settings(data.settings.title)))


def read_match(
    fields: MatchFields, setup: Setup, names: Mapping[str, str], side_size: int
) -> FileMatch:
    sides = [known(name, names, "sides") for name in fields.sides]
    if sides[0] == sides[1]:
        raise Refused("named_twice", _("A player is named twice."), "sides")
    sheet = _sheet(fields, setup, 2 * side_size) if fields.session else None
    rules = make_rules(get_variant(setup.variant), sheet.data.rules if sheet else setup.rules)
    length = rules.games_to_win if sheet else fields.games_to_win or rules.games_to_win
    check_number(length, limits.GAMES_TO_WIN, "games_to_win", least=1)
    check_number(fields.table or 0, limits.ENTRANTS, "table")
    if fields.games:
        check_games(fields.games, length)
    return FileMatch(fields, sides, length, sheet)
