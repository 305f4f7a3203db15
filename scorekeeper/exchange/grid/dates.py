"""The ways in which people spell a date."""

import datetime
import re
from functools import cache

from babel.dates import get_day_names, get_month_names

from .words import is_date_heading, is_total_label, words_of

YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)")
YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_DAY_THEN_NAME = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)? ([a-z]+) (\d{4}|\d\d)\b")
_NAME_THEN_DAY = re.compile(r"\b([a-z]+) (\d\d?)(?:st|nd|rd|th)? (\d{4})\b")
DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+[.,:]? ){0,2}(\d\d?)([-/.])(\d\d?)\.?")
_DAY_AND_NAME = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)? ([a-z]+)$")
_NAME_AND_DAY = re.compile(r"\b([a-z]+) (\d\d?)(?:st|nd|rd|th)?$")
YEARS = range(1900, 2200)
LEAP_YEAR = 2000
_DATE_OR_TIME = re.compile(r"\d\d?[:/]\d|\d+[-.]\d+[-.]\d")


def looks_like_date_or_time(text: str) -> bool:
    return bool(_DATE_OR_TIME.match(text)) or (any(map(str.isdigit, text)) and names_a_day(text))


def names_a_day(text: str) -> bool:
    """Whether the text holds a date, with or without a year."""
    if YEAR_FIRST.search(text) or YEAR_LAST.search(text) or with_month_name(text):
        return True
    return without_year(text, "/", month_first=False) is not None


def as_date_text(worksheet_name: str) -> str:
    """Puts slashes into the date in a worksheet's name, where a slash is not allowed."""
    spelled = re.sub(r"(?<!\d)(20\d\d)([01]\d)([0-3]\d)(?!\d)", r"\1/\2/\3", worksheet_name)
    return re.sub(r"(?<=\d)[-._ ](?=\d)", "/", spelled)


def is_calendar_word(text: str) -> bool:
    """Whether it is the whole name of a month or a weekday."""
    return " ".join(words_of(text[:40])) in _calendar_words()


def is_total_of_a_period(text: str) -> bool:
    """Whether it is a label such as "Totale marzo" or "Total 2025"."""
    said = words_of(text[:40])
    rest = [w for w in said if w not in _months() and not re.fullmatch(r"(19|20)\d\d", w)]
    return rest != said and is_total_label(" ".join(rest))


def without_year(text: str, separators: str, *, month_first: bool) -> datetime.date | None:
    if (match := DAY_AND_MONTH.fullmatch(text)) and match[2] in separators:
        # "Venerdì 10/01" is a date, and "Pagina 1/2" is not.
        label = text[: match.start(1)]
        if label and not is_date_heading(label) and "".join(words_of(label))[:3] not in _weekdays():
            return None
        day, month = (match[3], match[1]) if month_first else (match[1], match[3])
        return date_from(str(LEAP_YEAR), int(month), day)
    words = " ".join(words_of(text[:200]))
    if (match := _DAY_AND_NAME.search(words)) and match[2] in _months():
        return date_from(str(LEAP_YEAR), _months()[match[2]], match[1])
    # "Mar 2" could be a person, and "Set 1" a round.
    if (match := _NAME_AND_DAY.search(words)) and match[1] in _months().keys() - {"mar", "set"}:
        return date_from(str(LEAP_YEAR), _months()[match[1]], match[2])
    return None


def with_month_name(text: str) -> datetime.date | None:
    words = " ".join(words_of(text[:200]))
    if (match := _DAY_THEN_NAME.search(words)) and match[2] in _months():
        return date_from(match[3], _months()[match[2]], match[1])
    if (match := _NAME_THEN_DAY.search(words)) and match[1] in _months():
        return date_from(match[3], _months()[match[1]], match[2])
    return None


def date_from(year: str, month: int, day: str) -> datetime.date | None:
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
def _weekdays() -> frozenset[str]:
    return frozenset(
        words_of(name)[0][:3]
        for language in ("en", "it", "ro")
        for name in get_day_names("wide", locale=language).values()
    )


@cache
def _months() -> dict[str, int]:
    return {
        name.lower()[:length]: month
        for language in ("en", "it", "ro")
        for month, name in get_month_names("wide", locale=language).items()
        for length in (3, 4, None)
    }
