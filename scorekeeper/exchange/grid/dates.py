"""Dates in a title, a date column, or a row of their own."""

import datetime
import re
from collections.abc import Iterable
from functools import cache

from babel.dates import get_month_names
from django.utils.translation import gettext as _

from .values import whole_number
from .words import words_of

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_DAY_THEN_NAME = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)? ([a-z]+) (\d{4}|\d\d)\b")
_NAME_THEN_DAY = re.compile(r"\b([a-z]+) (\d\d?)(?:st|nd|rd|th)? (\d{4})\b")
_DATE_OR_TIME = re.compile(r"\d\d?[:/]\d|\d+[-.]\d+[-.]\d")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


def looks_like_date_or_time(text: str) -> bool:
    return bool(_DATE_OR_TIME.match(text)) or _with_month_name(text) is not None


class DateReader:
    """Reads 01/02/2024 with the day first, unless the file's other dates rule that out."""

    def __init__(self, texts: Iterable[str]) -> None:
        found = [match for text in texts if (match := _YEAR_LAST.search(text))]
        day_first = any(int(match[1]) > 12 for match in found)
        self._month_first = not day_first and any(int(match[3]) > 12 for match in found)
        self.remarks = []
        doubtful = [match[0] for match in found if int(match[1]) != int(match[3])]
        if doubtful and not day_first and not self._month_first:
            remark = _("Dates such as %(text)s were read with the day first.")
            self.remarks.append(remark % {"text": doubtful[0]})

    def find(self, text: str) -> datetime.date | None:
        if match := _YEAR_FIRST.search(text):
            return _date(match[1], int(match[3]), match[4])
        if match := _YEAR_LAST.search(text):
            day, month = (match[3], match[1]) if self._month_first else (match[1], match[3])
            return _date(match[4], int(month), day)
        return _with_month_name(text)

    def read_cell(self, text: str) -> datetime.date | None:
        """Like `find`, but a date column may also hold a spreadsheet's count of days."""
        days = whole_number(re.split("[.,]", text)[0])
        if days and 20_000 < days < 80_000:
            return _SPREADSHEET_EPOCH + datetime.timedelta(days)
        return self.find(text)


def _with_month_name(text: str) -> datetime.date | None:
    words = " ".join(words_of(text[:200]))
    if (match := _DAY_THEN_NAME.search(words)) and match[2] in _months():
        return _date(match[3], _months()[match[2]], match[1])
    if (match := _NAME_THEN_DAY.search(words)) and match[1] in _months():
        return _date(match[3], _months()[match[1]], match[2])
    return None


def _date(year: str, month: int, day: str) -> datetime.date | None:
    full_year = int(year)
    if len(year) == 2:
        full_year += 2000 if full_year < 70 else 1900
    try:
        return datetime.date(full_year, month, int(day)) if 1900 <= full_year < 2200 else None
    except ValueError:
        return None


@cache
def _months() -> dict[str, int]:
    return {
        name.lower()[:length]: month
        for language in ("en", "it", "ro")
        for month, name in get_month_names("wide", locale=language).items()
        for length in (3, 4, None)
    }
