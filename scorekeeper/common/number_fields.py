"""Form fields for counts, scores and totals."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext

from scorekeeper.ranking import Number

from .forms import AskingInput, Form, digits_input
from .numbers import RESULT_POINTS, exact, score

WHOLE_NUMBER = r"[-+]? ?[0-9]{1,9}"


def count_field(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=False, min_value=0, widget=digits_input()
    )


def with_plain_minus(text: str) -> str:
    return re.sub("[−–—]", "-", text)


class ScoreField(forms.Field):
    """An exact decimal, with a point or a comma."""

    def __init__(self, **options: Any) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off"}
        super().__init__(widget=forms.TextInput(attributes), **options)

    def to_python(self, value: object) -> Number | None:
        if not (text := str(value or "").strip()):
            return None
        plain = with_plain_minus(text).replace(",", ".")
        if not re.fullmatch(r"[-+]?(?:[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9})", plain):
            message = gettext("“%(text)s” is not a number.") % {"text": text[:20]}
            raise forms.ValidationError(message)
        return exact(Decimal(plain))


def listed_points(points: Sequence[Number]) -> str:
    """Joins points with commas, or with dashes if any has decimals."""
    return ("-" if any(each != int(each) for each in points) else ", ").join(map(score, points))


class PlacePointsField(forms.CharField):
    """Takes "5, 4, 3", "5,4,3" and "3-1,5-0,5", and asks what "3, 1,5, 0,5" means."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=AskingInput({"autocomplete": "off"}), **options)
        self.readings: list[tuple[str, str]] = []

    def clean(self, value: object) -> tuple[Number, ...]:
        # A leading minus stays, and is refused.
        text = re.sub(r"(?<=\d)(?: [-–/] |[-–/])(?=\d)", ";", str(value or "").strip(" ,;"))
        words = [word for word in re.split(r",?[\s;]+", text) if word]
        whole = [piece for word in words for piece in word.split(",") if piece]
        if len(words) == 1 or words == whole or any(word.count(",") > 1 for word in words):
            return self._numbers(whole)
        with_decimals = self._numbers(words)
        if not re.search(r",\s", text):
            return with_decimals
        readings = (with_decimals, self._numbers(whole))
        self.readings = [(listed_points(each), " · ".join(map(score, each))) for each in readings]
        raise forms.ValidationError(gettext("Which of these do you mean?"))

    def _numbers(self, words: Iterable[str]) -> tuple[Number, ...]:
        return tuple(ScoreField().clean(word) for word in words)


class TotalField(forms.CharField):
    def clean(self, value: object) -> int | None:
        text = with_plain_minus(str(value or "").strip())
        if not text:
            return None
        if not re.fullmatch(WHOLE_NUMBER, text):
            message = gettext("“%(text)s” is not a whole number.") % {"text": text[:20]}
            raise forms.ValidationError(message)
        if abs(total := int(text.replace(" ", ""))) > RESULT_POINTS:
            message = gettext("“%(text)s” is too large for a score.") % {"text": text}
            raise forms.ValidationError(message)
        return total


class TotalLine:
    """Adds one person's total to a form. See common/total_lines.html."""

    def __init__(self, form: Form, who: int, name: str, total: int | None) -> None:
        self.form, self.who, self.name = form, who, name
        points, minus = f"points_{who}", f"minus_{who}"
        form.fields[points] = TotalField(
            required=False, widget=digits_input(), initial=total and abs(total)
        )
        # Some phones' number pads have no minus.
        form.fields[minus] = forms.BooleanField(required=False, initial=(total or 0) < 0)
        self.points, self.minus = form[points], form[minus]

    def check(self) -> None:
        if self.minus.data and self.form.cleaned_data.get(self.points.name, 0) is None:
            message = gettext("Give the points, or tap the minus again.")
            self.form.add_error(self.points.name, message)

    @property
    def total(self) -> int | None:
        points: int | None = self.form.cleaned_data[self.points.name]
        return -abs(points) if points and self.minus.data else points
