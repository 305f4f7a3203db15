"""Dates as people spell them. The file's other dates give the year, and the order of the day."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from .values import whole_number
from .words import kind_of, words_of

YEARS = range(1900, 2200)
_LANGUAGES = ("en", "it", "ro")
_MONTHS = {
    name.lower()[:length]: month
    for language in _LANGUAGES
    for month, name in get_month_names("wide", locale=language).items()
    for length in (3, 4, None)
}
_WEEKDAYS = {words_of(day)[0] for x in _LANGUAGES for day in get_day_names(locale=x).values()}
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_NO_YEAR = re.compile(r"((?:[^\W\d]+[.,:]? ){0,2})(\d\d?)([-/.])(\d\d?)\.?")
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?: (?P<year>\d{4}|\d\d)\b|$)"
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
# Without a year, "Mar 2" could be a person, and "Set 1" a round.
_IN_WORDS = (rf"\b{_DAY} {_MONTH}{_YEAR}", rf"\b(?!(?:mar|set) \d+$){_MONTH} {_DAY}{_YEAR}")
_TITLE_YEARS = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-/–](?:19|20)?(\d\d)(?![-/.]?\d))?(?!\d)")
_FIRST_MONTH_OF_A_SEASON = 8
_LEAP_YEAR = 2000
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class Spelling(NamedTuple):
    day: int
    month: int
    year: str | None
    may_be_swapped: bool = False


@lru_cache(maxsize=4096)
def spelling_in(text: str, separators: str = "/") -> Spelling | None:
    """The date in a text. Without a year, only `separators` may stand between its numbers."""
    if match := _YEAR_FIRST.search(text):
        return Spelling(int(match[4]), int(match[3]), match[1])
    if match := _YEAR_LAST.search(text):
        return Spelling(int(match[1]), int(match[3]), match[4], True)
    if (match := _NO_YEAR.fullmatch(text)) and match[3] in separators:
        # "Venerdì 10/01" is a date, and "Pagina 1/2" is not.
        is_date = not match[1] or kind_of(match[1]) == "date" or is_calendar_word(match[1])
        return Spelling(int(match[2]), int(match[4]), None, True) if is_date else None
    for pattern in _IN_WORDS if re.search(r"\d", text) else ():
        if match := re.search(pattern, " ".join(words_of(text))):
            return Spelling(int(match["day"]), _MONTHS[match["month"]], match["year"])
    return None


def looks_like_date_or_time(text: str) -> bool:
    return bool(re.match(r"\d\d?[:/]\d|\d+[-.]\d+[-.]\d", text) or spelling_in(text))


def as_date_text(worksheet_name: str) -> str:
    """Puts slashes into the date in a worksheet's name, where a slash is not allowed."""
    spelled = re.sub(r"(?<!\d)(20\d\d)([01]\d)([0-3]\d)(?!\d)", r"\1/\2/\3", worksheet_name)
    return re.sub(r"(?<=\d)[-._ ](?=\d)", "/", spelled)


def is_calendar_word(text: str) -> bool:
    """Whether it is a weekday, perhaps shortened, or the whole name of a month."""
    word = "".join(words_of(text))
    is_month = len(word) > 4 and word in _MONTHS
    return is_month or (len(word) > 2 and any(day.startswith(word) for day in _WEEKDAYS))


class DateReader:
    """Reads 01/02/2024 with the day first, unless the file's other dates rule that out.

    A date without a year takes `year`, or that of the title or of the date before it.
    """

    def __init__(self, texts: Iterable[str], year: int | None = None) -> None:
        found = [each for text in texts if (each := spelling_in(text)) and each.may_be_swapped]
        self._is_day_first = any(each.day > 12 for each in found)
        self.is_month_first = not self._is_day_first and any(each.month > 12 for each in found)
        self._user_year = self._year = year
        self._spans_two_years = False
        self._last: list[date] = []
        self.yearless = self.swappable = ""  # an example of each
        self.lacks_years = False

    def open_worksheet(self, titles: Sequence[str]) -> None:
        """Takes the year from a worksheet's name or title, such as 2025 or 2024/25."""
        match = next(filter(None, map(_TITLE_YEARS.search, titles)), None)
        if match and not self._user_year:
            self._last = self._last if self._year == int(match[1]) else []
            self._year = int(match[1])
            self._spans_two_years = match[2] == f"{(self._year + 1) % 100:02}"

    def read_cell(self, text: str) -> date | None:
        """Like `find`, but a date's own cell may also hold a spreadsheet's count of days."""
        days = whole_number(re.split("[.,]", text)[0]) or 0
        is_count = 20_000 < days < 80_000
        return _SPREADSHEET_EPOCH + timedelta(days) if is_count else self.find(text, "-/.")

    def find(self, text: str, separators: str = "/") -> date | None:
        if (spelling := spelling_in(text, separators)) is None:
            return None
        day, month, written, may_be_swapped = spelling
        if may_be_swapped and max(day, month) <= 12 and day != month and not self._is_day_first:
            self.swappable = self.swappable or text
        day, month = (month, day) if may_be_swapped and self.is_month_first else (day, month)
        year = int(written) if written else self._missing_year(text, month)
        year += (2000 if year < 70 else 1900) * (year < 100)
        with suppress(ValueError):
            if (found := date(year, month, day)).year in YEARS:
                if not self._spans_two_years and not (written and self._user_year):
                    self._year = year
                self._last = self._last if found in self._last[-1:] else [*self._last[-1:], found]
                return found
        return None

    def _missing_year(self, text: str, month: int) -> int:
        self.lacks_years = True
        if self._year is None:
            self.yearless, self._year = text, _LEAP_YEAR
        if self._spans_two_years:
            return self._year + (month < _FIRST_MONTH_OF_A_SEASON)
        # The dates may cross a new year, in either direction.
        step = month - self._last[-1].month if self._last else 0
        is_falling = len(self._last) > 1 and self._last[0] > self._last[-1]
        return self._year - (step > 6) if is_falling else self._year + (step < -6)
