"""Scores in a competition, which are exact decimals: in JSON, in the API and on a page."""

from decimal import Decimal

from scorekeeper.ranking import Number

from .formats import decimal_mark

PLACES = 100
PLACE_POINTS = 10_000  # also for attending, and for a bonus or a penalty
RESULT_POINTS = 1_000_000


def exact(number: float | Number) -> Number:
    """Converts a JSON number to the decimal that was written, so 0.1 stays exactly 0.1."""
    return int(number) if number == int(number) else Decimal(str(number))


def as_json_number(number: Number) -> int | float:
    return int(number) if number == int(number) else float(number)


def as_text(number: Number) -> str:
    """Formats a number as "55" or "-1.5", with no exponent and no trailing zeros."""
    return str(int(number)) if number == int(number) else f"{number:f}".rstrip("0")


def score(number: Number, *, sign: bool = False) -> str:
    """Formats a score in the user's language."""
    text = as_text(number).removeprefix("-")
    if "." in text:
        text = text.replace(".", decimal_mark())
    return ("−" if number < 0 else "+" if sign and number else "") + text
