"""Numbers, dates and money, as the reader writes them."""

from datetime import date, datetime

from babel.dates import format_date
from babel.numbers import format_currency, get_decimal_symbol
from django.utils import timezone
from django.utils.translation import get_language, gettext, gettext_noop, ngettext

from scorekeeper.settling import AmountError, format_amount, parse_amount

from .errors import Refused

AMOUNT_FAULTS = {
    "empty": gettext_noop("Enter an amount."),
    "not_a_number": gettext_noop("“%(text)s” is not an amount. Write it like 0.50 or 0,50."),
    "negative": gettext_noop("An amount cannot be negative."),
    "ambiguous": gettext_noop(
        "Is “%(text)s” in the thousands? Write it without a separator, or with two decimals."
    ),
    "too_precise": gettext_noop("An amount has at most two decimals."),
    "too_large": gettext_noop("That amount is too large."),
}


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else f"−{-number}" if number else "0"


def _locale() -> str:
    return (get_language() or "en").split("-")[0]


def day(when: date) -> str:
    """Django's own formats capitalise the month, which Italian and Romanian do not."""
    local = timezone.localdate(when) if isinstance(when, datetime) else when
    return format_date(local, "long", locale=_locale())


def money(cents: int, currency: str, *, sign: bool = False) -> str:
    whole, fraction = divmod(abs(cents), 100)
    text = format_currency(
        f"{whole}.{fraction:02d}", currency, locale=_locale(), currency_digits=False
    )
    return ("−" if cents < 0 else "+" if sign and cents else "") + text


def typed_amount(cents: int) -> str:
    """An amount as the reader would type it into a field."""
    return format_amount(cents).replace(".", get_decimal_symbol(_locale()))


def read_amount(text: str, field: str) -> int:
    """An amount as somebody typed it, in cents."""
    try:
        return parse_amount(text)
    except AmountError as error:
        message = gettext(AMOUNT_FAULTS[error.code]) % {"text": text.strip()[:20]}
        raise Refused(error.code, message, field) from None


def hand_count(count: int) -> str:
    return ngettext("%(count)d hand", "%(count)d hands", count) % {"count": count}
