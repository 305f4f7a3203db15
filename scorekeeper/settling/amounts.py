"""Amounts of money as people type them, read the same way in every language."""

import re
import unicodedata
from typing import Literal

MAX_CENTS = 100_000_000

# ISO 4217's currencies without a minor unit, and the forint, whose minor unit is not in use.
WHOLE_CURRENCIES = frozenset(
    (
        "BIF",
        "CLP",
        "DJF",
        "GNF",
        "HUF",
        "ISK",
        "JPY",
        "KMF",
        "KRW",
        "PYG",
        "RWF",
        "UGX",
        "VND",
        "VUV",
        "XAF",
        "XOF",
        "XPF",
    )
)

_Code = Literal[
    "empty", "not_a_number", "negative", "ambiguous", "too_precise", "not_whole", "too_large"
]

_MAX_LENGTH = 100
_MINUS_SIGNS = "-\u2212\u2013\u2014"
# Only known currencies: dropping any letters would read "5k" or "50 cent" as 5.00 and 50.00.
_CURRENCY_NAME = re.compile(
    r"(?<![a-z])(euros?|eur|ron|lei|leu|mdl|usd|gbp|chf|cad|aud|huf|ft|jpy|yen|fr\.?)(?![a-z])"
)
_WHOLE_AND_DECIMALS = re.compile(
    r"""(?P<whole> [0-9]* | [1-9][0-9]{0,2} (?P<gap>[ .,']) [0-9]{3} (?:(?P=gap)[0-9]{3})* )
        (?: (?P<mark>[.,]) (?P<decimals>[0-9]*) )?""",
    re.VERBOSE,
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


class AmountError(ValueError):
    """Text that is no usable amount; `code` says why."""

    def __init__(self, code: _Code) -> None:
        super().__init__(code)
        self.code = code


def unit_of(currency: str) -> int:
    """The smallest amount of a currency. Amounts count hundredths in every currency."""
    return 100 if currency in WHOLE_CURRENCIES else 1


def parse_amount(text: str, *, whole: bool = False) -> int:
    """Read cents from text such as "0,50", "1,000.50" or "€ 3".

    "1.000" is refused as ambiguous, unless the amount has to be `whole`.
    """
    text = text.strip()
    if not text:
        raise AmountError("empty")
    if len(text) > _MAX_LENGTH:
        raise AmountError("too_large" if text.isdecimal() else "not_a_number")
    number = _without_currency(text)
    negative = number.startswith(tuple(_MINUS_SIGNS))
    if negative or number.startswith("+"):
        number = number[1:].lstrip()
    match = _WHOLE_AND_DECIMALS.fullmatch(number)
    if not match or not (match["whole"] or match["decimals"]):
        raise AmountError("not_a_number")
    if match["gap"] and match["gap"] == match["mark"]:
        raise AmountError("not_a_number")
    if negative:
        raise AmountError("negative")
    units, decimals = match["whole"], (match["decimals"] or "").rstrip("0")
    if _THOUSANDS_OR_DECIMALS.fullmatch(number):
        if not whole:
            raise AmountError("ambiguous")
        units, decimals = number, ""
    if whole and decimals:
        raise AmountError("not_whole")
    if len(decimals) > 2:
        raise AmountError("too_precise")
    cents = int(re.sub(r"[^0-9]", "", units) + decimals.ljust(2, "0"))
    if cents > MAX_CENTS:
        raise AmountError("too_large")
    return cents


def format_amount(cents: int) -> str:
    """Write cents for a file: a decimal point, two decimals and no grouping."""
    whole, decimals = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole}.{decimals:02}"


def _without_currency(text: str) -> str:
    # The gap left by a currency is a tab, so that "1€000" cannot pass for "1 000".
    text = " ".join(text.lower().replace("\u2019", "'").split())
    signs = (c for c in set(text) if unicodedata.category(c) == "Sc" and c != "¢")
    return _CURRENCY_NAME.sub("\t", text.translate({ord(sign): "\t" for sign in signs})).strip()
