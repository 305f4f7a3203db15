"""Reads a pasted list of sides: one to a line, as in "Rossi e Salani"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import mode
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.formats import joined
from scorekeeper.common.list_preview import ListPreview, PreviewRow, remark_on
from scorekeeper.common.name_lists import AND, MARK, Line, clean_lines, names_in, with_doubts
from scorekeeper.drawing import Lots

from ..services.entrants import Named

JOINT = re.compile(r"[/&+–—]|\s-|-\s| (?:con|with|cu) ")
HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
TITLED = re.compile(r"([^:]{1,60}): (.+)")


class ReadSide(NamedTuple):
    side: Named | None
    remark: str
    pasted: str


def _players(words: str, *, at_hyphens: bool) -> list[str]:
    players = names_in(JOINT.sub(",", words))
    return names_in(HYPHEN.sub(",", words)) if at_hyphens and len(players) == 1 else players


def _side_in(text: str, *, at_hyphens: bool) -> Named:
    """It keeps the name as it was written, unless one stands before a colon."""
    mark = MARK.match(text)
    # A slash gets spaces, where a narrow screen can break the name.
    spaced = re.sub("[\t/]", " / ", text[mark.end() if mark else 0 :])
    words = " ".join(spaced.split()).strip("*,; ")
    title, names = titled.groups() if (titled := TITLED.fullmatch(words)) else ("", words)
    players = _players(names, at_hyphens=at_hyphens)
    is_plain = all(player in names for player in players) and names.endswith(tuple(players[-1:]))
    return Named(title or (names if is_plain else joined(players)), players)


def sides_in(texts: Sequence[str]) -> list[Named]:
    """A bare hyphen joins two players, unless most of these are single people: "Jean-Paul"."""
    sides = [_side_in(text, at_hyphens=True) for text in texts]
    if 2 * sum(len(side.players) > 1 for side in sides) > sum(map(bool, texts)):
        return sides
    return [_side_in(text, at_hyphens=False) for text in texts]


def _one_side_each(line: Line) -> list[Line]:
    """Commas part the sides of "A e B, C e D", and the players of "A, B e C"."""
    parts = [part.strip() for part in re.split("[,;]", line.words) if part.strip()]
    if len(parts) > 1 and all(AND.search(part) or JOINT.search(part) for part in parts):
        return [replace(line, words=part) for part in parts]
    return [line]


def looks_like_sides(text: str) -> bool:
    lines = [line.words for line in clean_lines(text) if line.words]
    sides = sides_in([words for words in lines if "," not in words])
    return len(lines) > 1 and 2 * sum(len(side.players) > 1 for side in sides) > len(lines)


def _paired(singles: Sequence[ReadSide], size: int, seed: str) -> list[ReadSide]:
    """Whoever is left over stays alone."""
    drawn, sides = Lots(seed).shuffled(singles), []
    while len(drawn) >= size:
        players = [each.side.players[0] for each in drawn[:size] if each.side]
        remark = next((each.remark for each in drawn[:size] if each.remark), "")
        sides.append(ReadSide(Named(joined(players), players), remark, joined(players)))
        del drawn[:size]
    return [*sides, *drawn]


def read_sides(text: str, sizes: Sequence[int], *, by_lot: bool = False) -> list[ReadSide]:
    """`sizes` are the numbers of players that a side may have."""
    lines = [part for line in clean_lines(text) for part in _one_side_each(line)]
    sides = sides_in([line.words for line in lines])
    lines = with_doubts(
        [replace(x, names=(*s.players,)) for x, s in zip(lines, sides, strict=True)]
    )
    read = [
        ReadSide(side if side.players else None, remark_on(x), x.text)
        for x, side in zip(lines, sides, strict=True)
        if side.players or x.doubt
    ]
    allowed = [size for size in sizes if size > 1 or not by_lot] or sizes
    size = mode([len(s.players) for s in sides if len(s.players) in allowed] or allowed[:1])
    if by_lot:
        singles = [each for each in read if each.side and len(each.side.players) == 1]
        read = [each for each in read if each not in singles] + _paired(singles, size, text)
    odd = _("This cannot be stored. Players in a side: %(count)d.") % {"count": size}
    return [r._replace(remark=odd) if r.side and len(r.side.players) != size else r for r in read]


def _shown(side: Named) -> str:
    players = " + ".join(side.players)
    return (
        players if all(name in side.name for name in side.players) else f"{side.name} ({players})"
    )


def preview_of_sides(read: Sequence[ReadSide]) -> ListPreview:
    count = sum(bool(each.side) for each in read)
    rows = [PreviewRow(_shown(r.side) if r.side else "", r.remark, r.pasted) for r in read]
    return ListPreview(
        ngettext("%(count)d side", "%(count)d sides", count) % {"count": count}, rows
    )
