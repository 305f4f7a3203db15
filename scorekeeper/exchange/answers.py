"""The answers that a user can give about a spreadsheet, and their names on a page."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .grid.dates import YEARS
from .grid.report import ALL_WORKSHEETS

LAYOUTS = {
    "columns": _("A column for each person"),
    "rows": _("A row for each person"),
    "long": _("A list of date, person and score"),
}
NUMBERS = {
    "payouts": _("What each hand paid"),
    "totals": _("Running totals"),
    "results": _("Whole evenings' results"),
}
# The options that have a fixed set of values.
VALUES: Mapping[str, Mapping[str, Any]] = {
    "layout": LAYOUTS,
    "numbers": NUMBERS,
    "zeros": {"played": _("Played, and ended on 0"), "absent": _("Was not there")},
    "restarts": {"yes": _("They start again"), "no": _("They run on")},
    "encoding": {
        "utf-8": "UTF-8",
        "utf-16": "UTF-16",
        "cp1252": _("Windows, Western Europe"),
        "cp1250": _("Windows, Romania and Central Europe"),
        "mac_roman": "Mac Roman",
        "cp850": "MS-DOS",
    },
    "column": {
        "person": _("Person"),
        "names": _("Names"),
        "score": _("Scores"),
        "total": _("Totals"),
        "date": _("Date"),
        "hand": _("Hand"),
        "table": _("Table"),
        "skip": _("Skip it"),
    },
    "row": {
        "scores": _("Scores"),
        "total": _("Totals"),
        "label": _("A date or a table"),
        "header": _("A header"),
        "skip": _("Skip the row"),
    },
    "absent": {"yes": _("Did not play")},
    "omit": {"yes": _("Leave this sheet out")},
    "twice": {"yes": _("The same person: count both")},
}
SETTINGS = {
    "sheet": _("Worksheet"),
    "layout": _("Layout"),
    "numbers": _("The numbers are"),
    "zeros": _("Somebody with a 0"),
    "restarts": _("Running totals"),
    "encoding": _("Encoding"),
    "year": _("Year"),
}
SUBJECTS = {"row": _("Row %(it)s"), "column": _("Column %(it)s"), "cell": _("Cell %(it)s")}
TYPED = ("sheet", "year", "cell", "person")
LONGEST_TYPED = 200


def is_answer(key: str, value: str) -> bool:
    option = key.partition(":")[0]
    if option == "year":
        return value in map(str, YEARS)
    if option in TYPED:
        return len(value) <= LONGEST_TYPED and not any(
            c < " " or "\ud800" <= c < "\ue000" for c in value
        )
    return value in VALUES.get(option, ())


def label_of(key: str, value: str) -> str:
    option, _colon, subject = key.partition(":")
    if option == "person":
        return gettext("Somebody else") if value == subject else gettext("The same person")
    if option == "sheet" and value == ALL_WORKSHEETS:
        return gettext("All that hold scores")
    return str(VALUES.get(option, {}).get(value, value))


def subject_of(key: str) -> str:
    """What an answer is about."""
    option, _colon, subject = key.partition(":")
    return str(
        SETTINGS.get(option) or SUBJECTS.get(option, "“%(it)s”") % {"it": subject.lstrip("$")}
    )
