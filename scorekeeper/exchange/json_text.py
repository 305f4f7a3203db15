"""Parses untrusted JSON. It limits size and depth, and refuses a repeated field."""

import re

import jiter
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused

from .grid.limits import MAX_FILE_BYTES
from .text import encoding_of

MAX_DEPTH = 20
# A club's result has a field for each member. Validation builds a large error for each wrong field.
MAX_FIELDS = 1_000


def _decoded(data: bytes) -> str:
    return data.decode(encoding_of(data) or "utf-8", "replace")


def looks_like_json(data: bytes) -> bool:
    text = _decoded(data).strip()
    return text.startswith("{") or (text.startswith("[") and text.endswith("]"))


def _too_many_values() -> Refused:
    return Refused("too_large", _("The file holds too many values."))


def _too_deep() -> Refused:
    message = _("The JSON is nested more than %(most)d levels deep.")
    return Refused("too_deep", message % {"most": MAX_DEPTH})


def _syntax_error(error: str, source: bytes) -> Refused:
    """Translates the parser's message."""
    if "recursion limit" in error:
        return _too_deep()
    if repeated := re.match('Detected duplicate key "(.*)"', error):
        message = _("The field “%(name)s” is given twice.")
        return Refused("repeated_field", message % {"name": repeated[1][:40]})
    line, byte = map(int, re.findall(r"\d+", error)[-2:])
    column = max(1, len(source.split(b"\n")[line - 1][:byte].decode(errors="replace")))
    message = _("This is not valid JSON: see line %(line)d, column %(column)d.")
    return Refused("not_json", message % {"line": line, "column": column})


def _checked(value: object, depth: int = 0) -> object:
    """Applies the limits. Also reads 72.0 as 72, since some programs write it so."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if not isinstance(value, list | dict):
        return value
    if depth >= MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, list):
        return [_checked(item, depth + 1) for item in value]
    if len(value) > MAX_FIELDS:
        raise _too_many_values()
    return {name: _checked(item, depth + 1) for name, item in value.items()}


def load_json(data: bytes, max_bytes: int = MAX_FILE_BYTES) -> object:
    if len(data) > max_bytes:
        message = _("The file is larger than %(size)d MB.") % {"size": max_bytes // 2**20}
        raise Refused("too_large", message)
    text = _decoded(data)
    if not text.strip():
        raise Refused("empty", _("The file is empty."))
    # An empty list is two bytes in the file, and dozens in memory.
    if text.count("]") + text.count("}") > max_bytes // 10:
        raise _too_many_values()
    source = text.encode(errors="surrogatepass")
    try:
        return _checked(jiter.from_json(source, catch_duplicate_keys=True))
    except ValueError as error:
        raise _syntax_error(str(error), source) from None
