"""People's names and other short texts: cleaning and comparing them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count

import regex
from django.utils.translation import gettext as _

from scorekeeper.scoring.seating import DUMMIES

from .errors import Refused
from .name_lists import INVISIBLE
from .sentences import say

NAME_LENGTH = 40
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
        message = say("too_long")
        raise Refused("too_long", message % {"start": cleaned[:12], "most": most}, field)
    return cleaned


def clean_name(text: str, most: int, field: str = "name") -> str:
    if not (name := clean_text(text, most, field)):
        raise Refused("empty_name", say("empty_name"), field)
    return name


def fold(name: str) -> str:
    """The form in which names are compared."""
    return unicodedata.normalize("NFC", " ".join(name.split())[:NORMALIZED_LENGTH].casefold())


def without_accents(name: str) -> str:
    """As `fold`, and without apostrophes, so that Niccolò, Niccolo and Niccolo' are equal."""
    parts = unicodedata.normalize("NFKD", fold(name))
    return "".join(c for c in parts if not unicodedata.combining(c) and c not in "'’`")


def letters_only(name: str) -> str:
    """As `without_accents`, and without spaces and punctuation, so that "Anna." equals "Anna"."""
    return "".join(c for c in without_accents(name) if unicodedata.category(c)[0] not in "PZ")


def sort_key(name: str) -> str:
    """Puts Élena beside Elena and not after Zeno."""
    return unicodedata.normalize("NFKD", name[:NORMALIZED_LENGTH].casefold())


def clean_names(names: Sequence[str], field: str) -> list[str]:
    """People's names, all different."""
    cleaned = [clean_text(name, NAME_LENGTH, field) for name in names]
    seen = set()
    for name in cleaned:
        if not name:
            raise Refused("empty_name", say("empty_name"), field)
        if fold(name) in map(fold, DUMMIES):
            message = _("“%(player)s” is the name of a dummy. Choose another.")
            raise Refused("dummy_name", message % {"player": name}, field)
        if fold(name) in seen:
            message = say("named_twice")
            raise Refused("named_twice", message % {"player": name}, field)
        seen.add(fold(name))
    return cleaned


def told_apart(names: Iterable[str], others: Iterable[str] = ()) -> list[str]:
    """Numbers a name that comes again: two sides may each have a Rossi."""
    taken, distinct = set(map(fold, others)), []
    for name in names:
        numbered = (f"{name[: NAME_LENGTH - 4].rstrip()} {n}" if n > 1 else name for n in count(1))
        distinct.append(next(each for each in numbered if fold(each) not in taken))
        taken.add(fold(distinct[-1]))
    return distinct


def not_at_table(name: str, field: str = "") -> Refused:
    return Refused("not_at_table", _("%(player)s is not at the table.") % {"player": name}, field)


def letters(text: str) -> list[str]:
    """Characters as a reader sees them, so that no accent or emoji is cut in half."""
    return regex.findall(r"\X", text)
