"""Scores as people type them."""

import re
from decimal import Decimal

from django.utils.translation import gettext as _

from .limits import MAX_SCORE
from .records import excerpt

_MARKS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−", "-") | {"’": "'"})
_MARKS |= {0xFF00 + n: chr(0x20 + n) for n in range(1, 32)}  # full-width digits and signs
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) \ ?
        (?P<whole> [0-9]* | [1-9][0-9]{0,2} (?P<gap>[ .,']) [0-9]{3} (?:(?P=gap)[0-9]{3})* )
        (?: (?!(?P=gap)) [.,] (?P<decimals>[0-9]*) )?
        (?P<exponent> [eE][-+]?[0-9]{1,2} )?""",
    re.VERBOSE,
)
_ACCOUNTING_MINUS = re.compile(r"\(([0-9.,' ]+)\)|([0-9.,' ]+)-")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]? ?[1-9][0-9]{0,2}[.,][0-9]{3}")
_CURRENCY = re.compile(r" ?(?:[€$£]|EUR|RON|lei) ?")
_ABSENT = re.compile(r"-{0,3}|[/.·•x]|n/a|a[bs]s\.?|assente|absent[aă]?", re.IGNORECASE)


def is_absent(text: str) -> bool:
    """Whether a cell says that its player sat out."""
    return bool(_ABSENT.fullmatch(text.translate(_MARKS)))


def is_number(text: str) -> bool:
    return _decimal(text) is not None


def whole_number(text: str) -> int | None:
    value = _decimal(text)
    return int(value) if value is not None and value == int(value) else None


def read_score(text: str) -> int | tuple[str, str]:
    """The score, or else a code and a sentence for why the number or the formula is none."""
    if (value := _decimal(text)) is None:
        code = "formula"
        cause = _(
            "The formula “%(text)s” has no saved result. "
            "Open the file in a spreadsheet program and save it again."
        )
    elif _THOUSANDS_OR_DECIMALS.fullmatch(_plain(text)):
        code = "ambiguous_value"
        cause = _("“%(text)s” could mean thousands or decimals. Write it without a separator.")
    elif value != int(value):
        code, cause = "fraction", _("“%(text)s” is not a whole number of points.")
    elif abs(int(value)) > MAX_SCORE:
        code, cause = "score_too_large", _("“%(text)s” is too large for a score.")
    else:
        return int(value)
    return code, cause % {"text": excerpt(text)}


def _plain(text: str) -> str:
    text = _CURRENCY.sub("", text.translate(_MARKS), count=1)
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
