"""Reading JSON from a stranger: bounded in size and depth, and with no repeated field."""

import json
import re
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused

from .grid.limits import MAX_FILE_BYTES

MAX_DEPTH = 20
# Validation builds an error for every wrong field, each many times the size of the field.
MAX_FIELDS = 100

# The closing quote is optional so that an unclosed string costs one pass, not one per quote.
STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
NOT_A_BRACKET = re.compile(r"[^\[\]{}]+")
LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")  # what Notepad calls ANSI


def looks_like_json(data: bytes) -> bool:
    text = _decoded(data).strip()
    return text.startswith("{") or (text.startswith("[") and text.endswith("]"))


def _check_shape(text: str, max_bytes: int) -> None:
    brackets = NOT_A_BRACKET.sub("", STRING.sub("", text))
    # An empty list is two bytes in the file, and dozens in memory.
    if len(brackets) > max_bytes // 5:
        raise Refused("too_large", _("The file holds too many values."))
    depth = 0
    for bracket in brackets:
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_DEPTH:
            message = _("The JSON is nested more than %(most)d levels deep.")
            raise Refused("too_deep", message % {"most": MAX_DEPTH})


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_FIELDS:
        raise Refused("too_large", _("The file holds too many values."))
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            message = _("The field “%(name)s” is given twice.") % {"name": name[:40]}
            raise Refused("repeated_field", LONE_SURROGATE.sub("?", message))
        fields[name] = value
    return fields


def _number(text: str) -> float | int:
    """Some programs write 72 as 72.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def load_json(data: bytes, max_bytes: int = MAX_FILE_BYTES) -> object:
    if len(data) > max_bytes:
        message = _("The file is larger than %(size)d MB.") % {"size": max_bytes // 2**20}
        raise Refused("too_large", message)
    text = _decoded(data)
    if not text.strip():
        raise Refused("empty", _("The file is empty."))
    _check_shape(text, max_bytes)
    try:
        document = json.loads(text, object_pairs_hook=_object, parse_float=_number)
        if "\\u" in text:
            json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        message = _("This is not valid JSON: see line %(line)d, column %(column)d.")
        raise Refused("not_json", message % {"line": error.lineno, "column": error.colno}) from None
    except UnicodeEncodeError:
        raise Refused("not_json", _("The JSON holds half of a Unicode character.")) from None
    except ValueError:
        raise Refused("not_json", _("The JSON holds a number that is too long.")) from None
    return document
