"""Reads the dates in a title, a date column or a row, using the file's other dates as context."""

import datetime
import re
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from .dates import (
    DAY_AND_MONTH,
    LEAP_YEAR,
    YEAR_FIRST,
    YEAR_LAST,
    date_from,
    with_month_name,
    without_year,
)
from .records import Place
from .values import whole_number

_TITLE_YEARS = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-/–](?:19|20)?(\d\d)(?![-/.]?\d))?(?!\d)")
_FIRST_MONTH_OF_A_SEASON = 8
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


class DateReader:
    """Reads 01/02/2024 with the day first, unless the file's other dates rule that out.

    A date without a year takes `year`, or that of the title or of the date before it.
    """

    def __init__(self, texts: Iterable[str], year: int | None = None) -> None:
        found = [
            match
            for text in texts
            if (match := YEAR_LAST.search(text) or ("/" in text and DAY_AND_MONTH.fullmatch(text)))
        ]
        day_first = any(int(match[1]) > 12 for match in found)
        self._month_first = not day_first and any(int(match[3]) > 12 for match in found)
        self._is_ambiguous = not day_first and not self._month_first
        self._user_year = self._year = year
        self._spans_two_years = False
        self._last: list[datetime.date] = []
        self.yearless = ""
        self.lacks_years = False
        self.unread: list[tuple[Place, str]] = []
        self.remarks: list[str] = []

    def open_worksheet(self, titles: Sequence[str]) -> None:
        """Take the year from a worksheet's name or title, such as 2025 or 2024/25."""
        if not self._user_year and (
            match := next(filter(None, map(_TITLE_YEARS.search, titles)), None)
        ):
            if self._year != int(match[1]):
                self._last = []
            self._year = int(match[1])
            self._spans_two_years = match[2] == f"{(self._year + 1) % 100:02}"

    def find(self, text: str, separators: str = "/") -> datetime.date | None:
        if match := YEAR_FIRST.search(text):
            date = date_from(match[1], int(match[3]), match[4])
        elif match := YEAR_LAST.search(text):
            day, month = (match[3], match[1]) if self._month_first else (match[1], match[3])
            date = date_from(match[4], int(month), day)
            self._note_ambiguity(match)
        elif not (date := with_month_name(text)):
            return self._in_its_year(text, separators)
        if date and not self._user_year and not self._spans_two_years:
            self._year = date.year
        return self._remembered(date)

    def read_cell(self, text: str) -> datetime.date | None:
        """Like `find`, but a date column may also hold a spreadsheet's count of days."""
        days = whole_number(re.split("[.,]", text)[0])
        if days and 20_000 < days < 80_000:
            return _SPREADSHEET_EPOCH + datetime.timedelta(days)
        return self.find(text, "-/.")

    def _in_its_year(self, text: str, separators: str) -> datetime.date | None:
        if not (found := without_year(text, separators, month_first=self._month_first)):
            return None
        if match := DAY_AND_MONTH.fullmatch(text):
            self._note_ambiguity(match)
        self.lacks_years = True
        if self._year is None:
            self.yearless, self._year = text, LEAP_YEAR
        if self._spans_two_years:
            year = self._year + (found.month < _FIRST_MONTH_OF_A_SEASON)
        else:
            year = self._year = self._year + self._years_passed(found.month)
        return self._remembered(date_from(str(year), found.month, str(found.day)))

    def _years_passed(self, month: int) -> int:
        """Returns 1 when the dates have crossed a new year, unless the newest date comes first."""
        if not self._last:
            return 0
        is_rising = self._last[0] <= self._last[-1]
        return int(is_rising and self._last[-1].month >= 10 and month <= 3)

    def _remembered(self, date: datetime.date | None) -> datetime.date | None:
        if date and date not in self._last[-1:]:
            self._last = [*self._last[-1:], date]
        return date

    def _note_ambiguity(self, match: re.Match[str]) -> None:
        if self._is_ambiguous and not self.remarks and int(match[1]) != int(match[3]):
            remark = _("Dates such as %(text)s were read with the day first.")
            self.remarks.append(remark % {"text": match[0]})
