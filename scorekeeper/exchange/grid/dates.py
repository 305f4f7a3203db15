"""Dates in a title, a date column, or a row of their own."""

import datetime
import re
from collections.abc import Iterable, Sequence
from functools import cache

from babel.dates import get_day_names, get_month_names
from django.utils.translation import gettext as _

from .values import whole_number
from .words import words_of

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_DAY_THEN_NAME = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)? ([a-z]+) (\d{4}|\d\d)\b")
_NAME_THEN_DAY = re.compile(r"\b([a-z]+) (\d\d?)(?:st|nd|rd|th)? (\d{4})\b")
_DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+[.,:]? ){0,2}(\d\d?)([-/.])(\d\d?)\.?")
_DAY_AND_NAME = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)? ([a-z]+)$")
_NAME_AND_DAY = re.compile(r"\b([a-z]+) (\d\d?)(?:st|nd|rd|th)?$")
_TITLE_YEARS = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-/–](?:19|20)?(\d\d)(?![-/.]?\d))?(?!\d)")
YEARS = range(1900, 2200)
_LEAP_YEAR = 2000
_FIRST_MONTH_OF_A_SEASON = 8
_DATE_OR_TIME = re.compile(r"\d\d?[:/]\d|\d+[-.]\d+[-.]\d")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


def looks_like_date_or_time(text: str) -> bool:
    if _DATE_OR_TIME.match(text):
        return True
    return any(map(str.isdigit, text)) and names_a_day(text, separators="/")


def names_a_day(text: str, separators: str = "-/.") -> bool:
    """With or without a year."""
    if _YEAR_FIRST.search(text) or _YEAR_LAST.search(text) or _with_month_name(text):
        return True
    return _without_year(text, separators, month_first=False) is not None


def is_calendar_word(text: str) -> bool:
    """Whether it is the whole name of a month or a weekday."""
    return " ".join(words_of(text[:40])) in _calendar_words()


class DateReader:
    """Reads 01/02/2024 with the day first, unless the file's other dates rule that out.

    A date without a year takes `year`, or that of the title or of the date before it.
    """

    def __init__(self, texts: Iterable[str], year: int | None = None) -> None:
        found = [
            match
            for text in texts
            if (
                match := _YEAR_LAST.search(text) or ("/" in text and _DAY_AND_MONTH.fullmatch(text))
            )
        ]
        day_first = any(int(match[1]) > 12 for match in found)
        self._month_first = not day_first and any(int(match[3]) > 12 for match in found)
        self._is_doubtful = not day_first and not self._month_first
        self._told = self._year = year
        self._spans_two_years = False
        self._last: list[datetime.date] = []
        self.yearless = ""
        self.remarks: list[str] = []

    def open_sheet(self, titles: Sequence[str]) -> None:
        """Take the year from a worksheet's name or title, such as 2025 or 2024/25."""
        if not self._told and (match := next(filter(None, map(_TITLE_YEARS.search, titles)), None)):
            if self._year != int(match[1]):
                self._last = []
            self._year = int(match[1])
            self._spans_two_years = match[2] == f"{(self._year + 1) % 100:02}"

    def find(self, text: str, separators: str = "/") -> datetime.date | None:
        if match := _YEAR_FIRST.search(text):
            date = _date(match[1], int(match[3]), match[4])
        elif match := _YEAR_LAST.search(text):
            day, month = (match[3], match[1]) if self._month_first else (match[1], match[3])
            date = _date(match[4], int(month), day)
            self._doubt(match)
        elif not (date := _with_month_name(text)):
            return self._in_its_year(text, separators)
        if date and not self._told and not self._spans_two_years:
            self._year = date.year
        return self._remembered(date)

    def read_cell(self, text: str) -> datetime.date | None:
        """Like `find`, but a date column may also hold a spreadsheet's count of days."""
        days = whole_number(re.split("[.,]", text)[0])
        if days and 20_000 < days < 80_000:
            return _SPREADSHEET_EPOCH + datetime.timedelta(days)
        return self.find(text, "-/.")

    def _in_its_year(self, text: str, separators: str) -> datetime.date | None:
        if not (found := _without_year(text, separators, month_first=self._month_first)):
            return None
        if match := _DAY_AND_MONTH.fullmatch(text):
            self._doubt(match)
        if self._year is None:
            self.yearless, self._year = text, _LEAP_YEAR
        if self._spans_two_years:
            year = self._year + (found.month < _FIRST_MONTH_OF_A_SEASON)
        else:
            year = self._year = self._year + self._years_passed(found.month)
        return self._remembered(_date(str(year), found.month, str(found.day)))

    def _years_passed(self, month: int) -> int:
        """One when January follows December, unless the newest date stands first."""
        if not self._last:
            return 0
        is_rising = self._last[0] <= self._last[-1]
        return int(is_rising and self._last[-1].month >= 10 and month <= 3)

    def _remembered(self, date: datetime.date | None) -> datetime.date | None:
        if date and date not in self._last[-1:]:
            self._last = [*self._last[-1:], date]
        return date

    def _doubt(self, match: re.Match[str]) -> None:
        if self._is_doubtful and not self.remarks and int(match[1]) != int(match[3]):
            remark = _("Dates such as %(text)s were read with the day first.")
            self.remarks.append(remark % {"text": match[0]})


def _without_year(text: str, separators: str, *, month_first: bool) -> datetime.date | None:
    if (match := _DAY_AND_MONTH.fullmatch(text)) and match[2] in separators:
        day, month = (match[3], match[1]) if month_first else (match[1], match[3])
        return _date(str(_LEAP_YEAR), int(month), day)
    words = " ".join(words_of(text[:200]))
    if (match := _DAY_AND_NAME.search(words)) and match[2] in _months():
        return _date(str(_LEAP_YEAR), _months()[match[2]], match[1])
    # "Mar 2" and "Set 1" are as likely a person and a round.
    if (match := _NAME_AND_DAY.search(words)) and match[1] in _months().keys() - {"mar", "set"}:
        return _date(str(_LEAP_YEAR), _months()[match[1]], match[2])
    return None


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
        return datetime.date(full_year, month, int(day)) if full_year in YEARS else None
    except ValueError:
        return None


@cache
def _calendar_words() -> frozenset[str]:
    return frozenset(
        " ".join(words_of(name))
        for language in ("en", "it", "ro")
        for names in (get_month_names, get_day_names)
        for name in names("wide", locale=language).values()
    )


@cache
def _months() -> dict[str, int]:
    return {
        name.lower()[:length]: month
        for language in ("en", "it", "ro")
        for month, name in get_month_names("wide", locale=language).items()
        for length in (3, 4, None)
    }
