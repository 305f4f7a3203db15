"""People's names and other short texts: cleaning, comparing and shortening them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import regex
from django.utils.translation import gettext as _

from scorekeeper.scoring.seating import DUMMIES

from .errors import Refused
from .name_lists import INVISIBLE

NAME_LENGTH = 40
SHORT_LENGTH = 6
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Normalising makes one character of at most this many, so a text that is longer cannot fit.
MOST_COMPOSED = 4
# `normalize` takes quadratic time on a run of combining marks, and stops all other threads
# meanwhile. So a text is cut or measured first. No name or label is this long.
NORMALIZED_LENGTH = 200


def clean_text(text: str, most: int, field: str) -> str:
    """One line of printable text, no longer than `most`."""
    spaced = " ".join(INVISIBLE.sub("", text).split())
    printable = " ".join(UNPRINTABLE.sub("", spaced).split())
    cleaned = unicodedata.normalize("NFC", printable[: (most + 1) * MOST_COMPOSED])
    if len(cleaned) > most:
        message = _("“%(start)s…” is longer than %(most)d characters.")
        raise Refused("too_long", message % {"start": cleaned[:12], "most": most}, field)
    return cleaned


def fold(name: str) -> str:
    """The form in which names are compared."""
    return unicodedata.normalize("NFC", " ".join(name.split())[:NORMALIZED_LENGTH].casefold())


def without_accents(name: str) -> str:
    """As `fold`, and without apostrophes, so that Niccolò, Niccolo and Niccolo' are equal."""
    parts = unicodedata.normalize("NFKD", fold(name))
    return "".join(c for c in parts if not unicodedata.combining(c) and c not in "'’`")


def sort_key(name: str) -> str:
    """Puts Élena beside Elena and not after Zeno."""
    return unicodedata.normalize("NFKD", name[:NORMALIZED_LENGTH].casefold())


def clean_names(names: Sequence[str], field: str) -> list[str]:
    """People's names, all different."""
    cleaned = [clean_text(name, NAME_LENGTH, field) for name in names]
    seen = set()
    for name in cleaned:
        if not name:
            raise Refused("empty_name", _("A name cannot be empty."), field)
        if fold(name) in map(fold, DUMMIES):
            message = _("“%(player)s” is the name of a dummy. Choose another.")
            raise Refused("dummy_name", message % {"player": name}, field)
        if fold(name) in seen:
            message = _("Two people are called %(player)s. Add an initial to tell them apart.")
            raise Refused("named_twice", message % {"player": name}, field)
        seen.add(fold(name))
    return cleaned


def letters(text: str) -> list[str]:
    """Characters as a reader sees them, so that no accent or emoji is cut in half."""
    return regex.findall(r"\X", text)


def short_names(names: Sequence[str]) -> list[str]:
    """A different short name for each person, to fit a column or a button."""
    options = [_abbreviations(name, number) for number, name in enumerate(names, start=1)]
    while True:
        uses = Counter(option[0].casefold() for option in options)
        clashing = [o for o in options if uses[o[0].casefold()] > 1 and len(o) > 1]
        if not clashing:
            return [option[0] for option in options]
        for option in clashing:
            del option[0]


def _abbreviations(name: str, number: int) -> list[str]:
    """Short forms of a name, the best first. A name that is already short has only itself."""
    if len(name) <= SHORT_LENGTH or (len(name) == SHORT_LENGTH + 1 and " " not in name):
        return [name]
    first, *others = (letters(word) for word in name.split())

    def cut(word: list[str], most: int) -> str:
        return "".join(word[:most])

    stem = cut(first, SHORT_LENGTH - 2)
    options = ["".join(first) if len(first) <= SHORT_LENGTH + 1 else cut(first, SHORT_LENGTH)]
    if others:
        given, last = cut(first, SHORT_LENGTH - 1), others[-1]
        options += [
            f"{given} {last[0]}",
            f"{given} {others[0][0]}",
            f"{cut(first, 3)} {cut(last, 2)}",
            f"{first[0]} {cut(last, SHORT_LENGTH - 1)}",
        ]
    rest = first[SHORT_LENGTH - 2 :] + [letter for word in others for letter in word]
    options += [f"{stem}.{letter}" for letter in reversed(rest) if letter != "."]
    return [*options, f"{stem}#{number}", name]
