"""Checks parsed JSON against a schema, and says where in the file an error is.

The session file, the club file, the tournament file and the API all use it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from scorekeeper.common.errors import Refused
from scorekeeper.common.names import UNPRINTABLE

Fields = TypeVar("Fields", bound=BaseModel)


def _cause(error: ErrorDetails) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind in ("enum", "literal_error"):
        choices = str(context["expected"]).replace(" or ", ", ").replace("'", "").lower()
        return _("Must be one of: %(choices)s.") % {"choices": choices}
    if kind.startswith(("datetime", "timezone")):
        return _("Give a time between the years 1900 and 2999, with its offset from UTC.")
    if kind == "too_long":
        return _("Must be a list of at most %(most)s values.") % {"most": context["max_length"]}
    if kind == "too_short":
        return _("Must be a list of at least %(least)s values.") % {"least": context["min_length"]}
    if kind == "string_too_long":
        return _("This is too long. The most is %(most)d.") % {"most": context["max_length"]}
    if kind == "date_type":
        return _("Write a date like 2026-03-06.")
    return {
        "missing": _("This field is needed."),
        "extra_forbidden": _("There is no such field here."),
        "int_type": _("Must be a whole number."),
        "bool_type": _("Must be true or false."),
        "string_type": _("Must be text, in quotes."),
        "list_type": _("Must be a list, in square brackets."),
        "dict_type": _("Must be an object, in braces."),
        "model_type": _("Must be an object, in braces."),
        "string_too_short": _("A name cannot be empty."),
        "greater_than": _("Enter a number above zero."),
    }.get(kind, _("This value cannot be read."))


def validated(model: type[Fields], value: object) -> Fields:
    try:
        return model.model_validate(value)
    except ValidationError as failure:
        # A misspelt field is both unknown and missing. "Unknown" is the more useful message.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
    path = [part for part in error["loc"] if part not in ("str", "int", "float", "[key]")]
    field = ".".join(str(part + 1) if isinstance(part, int) else part[:40] for part in path)
    raise Refused(error["type"], _cause(error), field)


def check_format(document: object, field: str, known: int) -> None:
    """Call it before `validated`, which would complain of a newer format's fields."""
    stated = document.get(field) if isinstance(document, dict) else None
    if isinstance(stated, int) and stated != known:
        message = _("This version of Scorekeeper reads format %(format)d.") % {"format": known}
        raise Refused("unknown_format", message, field)


def located(refusal: Refused) -> str:
    """The message, after the hand and the field that it is about: "Hand 3, points: …"."""
    hand = _("Hand %(number)s") % {"number": refusal.row} if refusal.row else ""
    place = ", ".join(part for part in (hand, refusal.field) if part)
    text = f"{place}: {refusal.message}" if place else refusal.message
    # A refusal may quote the file, whose control characters must not reach a terminal.
    return UNPRINTABLE.sub("?", text)


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` before the message of any refusal."""
    try:
        yield
    except Refused as refusal:
        raise Refused(refusal.code, f"{place}: {located(refusal)}") from None
