"""Scores as people type them."""

import re
import unicodedata
from decimal import Decimal

from django.utils.translation import gettext as _

from .limits import MAX_SCORE
from .records import GridError, excerpt

_MARKS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−", "-") | {"’": "'"})
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) \ ?
        (?P<whole> [0-9]* | [1-9][0-9]{0,2} (?P<gap>[ .,']) [0-9]{3} (?:(?P=gap)[0-9]{3})* )
        (?: (?!(?P=gap)) [.,] (?P<decimals>[0-9]*) )?
        (?P<exponent> [eE][-+]?[0-9]{1,2} )?""",
    re.VERBOSE,
)
_ACCOUNTING_MINUS = re.compile(r"\(([0-9.,' ]+)\)|([0-9.,' ]+)-")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]? ?[1-9][0-9]{0,2}[.,][0-9]{3}")
_ABSENT = frozenset({"", "-", "--", "---", "/", ".", "·", "•", "x", "n/a"})


def is_absent(text: str) -> bool:
    """Whether a cell says that its player sat out."""
    return len(text) <= 3 and text.translate(_MARKS).lower() in _ABSENT


def is_number(text: str) -> bool:
    return _decimal(text) is not None


def whole_number(text: str) -> int | None:
    value = _decimal(text)
    return int(value) if value is not None and value == int(value) else None


def read_score(text: str, row: int, column: int) -> int:
    value = _decimal(text)
    if value is None and text.startswith("="):
        code = "formula"
        cause = _(
            "The formula “%(text)s” has no saved result. "
            "Open the file in a spreadsheet program and save it again."
        )
    elif value is None:
        code, cause = "not_a_number", _("“%(text)s” is not a number.")
    elif _THOUSANDS_OR_DECIMALS.fullmatch(_plain(text)):
        code = "ambiguous_value"
        cause = _("“%(text)s” could mean thousands or decimals. Write it without a separator.")
    elif value != int(value):
        code, cause = "fraction", _("“%(text)s” is not a whole number of points.")
    elif abs(int(value)) > MAX_SCORE:
        code, cause = "score_too_large", _("“%(text)s” is too large for a score.")
    else:
        return int(value)
    raise GridError(code, cause % {"text": excerpt(text)}, row, column)


def _plain(text: str) -> str:
    # Only digits of other widths are folded: NFKC would also turn "2²" into 22.
    if not text.isascii():
        text = "".join(
            unicodedata.normalize("NFKC", c) if "\uff00" < c < "\uff20" else c for c in text
        ).translate(_MARKS)
    if negative := _ACCOUNTING_MINUS.fullmatch(text):
        return "-" + (negative[1] or negative[2]).strip()
    return text


def _decimal(text: str) -> Decimal | int | None:
    if len(text) > 40:
        return None
    if text.isascii() and text.removeprefix("-").isdigit():
        return int(text)
    match = _NUMBER.fullmatch(_plain(text))
    if not match or not (match["whole"] or match["decimals"]):
        return None
    whole = re.sub(r"[^0-9]", "", match["whole"])
    return Decimal(f"{match['sign']}0{whole}.{match['decimals'] or 0}{match['exponent'] or ''}")
