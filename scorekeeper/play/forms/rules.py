"""House rules as plain-language choices."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.scoring import Rules, Variant, make_rules, rules_as_dict
from scorekeeper.scoring.house import doublers_of

from ..errors import Refused
from ..words import rule_errors_in_words
from .base import Form, digits_input

ASKED_AT_SETUP = ("tie", "double_after")


@dataclass(frozen=True)
class Question:
    label: Promise
    answers: Mapping[str, Promise] | None = None
    hint: Promise | str = ""


QUESTIONS = {
    "auction": Question(
        _("The auction"),
        {
            "cards": _("By cards, then points"),
            "buio": _("Al buio: trumps are named after the first trick"),
            "punti": _("Ai punti: only points are bid"),
        },
    ),
    "tie": Question(
        _("Who wins at 60–60"),
        {"caller": _("The caller"), "defenders": _("The defenders"), "draw": _("Nobody")},
    ),
    "must_exceed": Question(_("A raised bid must be beaten, not just reached")),
    "min_bid": Question(_("The lowest bid")),
    "raise_from": Question(
        _("Bids at which a higher band starts"),
        hint=_("Up to five, such as 71, 81. Empty: every bid pays the same."),
    ),
    "units": Question(_("The unit of each band"), hint=_("What each defender pays or collects.")),
    "in_mano_units": Question(_("The units in mano"), hint=_("Empty: the same units.")),
    "cappotto": Question(_("The cappotto number")),
    "cappotto_mode": Question(
        _("What a cappotto does"),
        {
            "multiply": _("Multiplies the unit by that number"),
            "add": _("Adds that number to the unit"),
            "flat": _("Pays the first band's unit times that number"),
        },
    ),
    "cappotto_lost": Question(_("A calling side that takes nothing pays the cappotto")),
    "in_mano": Question(_("Playing in mano is allowed")),
    "carichi": Question(_("Calling a carichi is allowed")),
    "monte_split": Question(
        _("How caller and partner split"),
        {"3-1": _("Three units and one"), "2-2": _("Two units each")},
    ),
    "called_card_in_monte": Question(
        _("If the called card is in the monte"),
        {
            "alone": _("The caller plays alone"),
            "choose": _("The caller chooses a partner"),
            "right": _("The next player on the right is the partner"),
        },
    ),
    "double_after": Question(
        _("The next hand is doubled after"),
        {"void": _("A hand a monte"), "pass": _("Everybody passes"), "draw": _("A draw")},
    ),
    "pass_moves_deal": Question(_("The deal moves on when everybody passes")),
    "sit_out": Question(
        _("When several sit out"),
        {
            "together": _("The dealer and those just before"),
            "spaced": _("The dealer and others spaced round the table"),
        },
    ),
    "target": Question(_("Points that win a game")),
    "marriage_values": Question(
        _("What marriages are worth, in the order declared"),
        hint=_("Four values, such as 20, 40, 60, 80. Empty: 40 in trumps, 20 otherwise."),
    ),
}


class NumbersField(forms.CharField):
    def clean(self, value: object) -> list[int]:
        words = re.split(r"[\s,;]+", str(value or "").strip(" ,;"))
        for word in words:
            if word and not re.fullmatch(r"[0-9]{1,9}", word):
                message = gettext("“%(text)s” is not a whole number.") % {"text": word[:20]}
                raise forms.ValidationError(message)
        return [int(word) for word in words if word]


def _field(variant: Variant, key: str, default: object) -> forms.Field:
    question = QUESTIONS[key]
    options: dict[str, Any] = {"label": question.label, "help_text": question.hint}
    if isinstance(default, bool):
        return forms.BooleanField(required=False, **options)
    if isinstance(default, int):
        return forms.IntegerField(widget=digits_input(), **options)
    if question.answers is None:
        return NumbersField(required=False, **options)
    if isinstance(default, list):
        choices = [(kind.value, question.answers[kind]) for kind in doublers_of(variant)]
        widget = forms.CheckboxSelectMultiple
        return forms.MultipleChoiceField(choices=choices, required=False, widget=widget, **options)
    return forms.ChoiceField(choices=question.answers.items(), widget=forms.RadioSelect, **options)


class RulesForm(Form):
    """Always bound: to what was posted, or by `showing` to a set of rules."""

    def __init__(self, variant: Variant, data: QueryDict) -> None:
        super().__init__(data)
        self.variant = variant
        self.rules: Rules | None = None
        for key, default in rules_as_dict(variant, make_rules(variant)).items():
            self.fields[key] = _field(variant, key, default)

    @classmethod
    def showing(cls, variant: Variant, choices: Mapping[str, object]) -> "RulesForm":
        data = QueryDict(mutable=True)
        values = rules_as_dict(variant, make_rules(variant, choices))
        if values.get("in_mano_units") == values.get("units"):
            values.pop("in_mano_units", None)
        for key, value in values.items():
            if isinstance(value, list) and QUESTIONS[key].answers:
                data.setlist(key, value)
            elif value is not False:
                data[key] = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        return cls(variant, data)

    def clean(self) -> None:
        if self.errors:
            return
        choices = {k: v for k, v in self.cleaned_data.items() if v or k != "in_mano_units"}
        try:
            with rule_errors_in_words():
                self.rules = make_rules(self.variant, choices)
        except Refused as refusal:
            self.refuse(refusal)

    @property
    def choices(self) -> dict[str, Any]:
        """The chosen rules, spelled out. The form must be valid."""
        assert self.rules is not None
        return rules_as_dict(self.variant, self.rules)

    @property
    def asked_first(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in ASKED_AT_SETUP]

    @property
    def asked_on_request(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ASKED_AT_SETUP]


def rules_in_words(variant: Variant, rules: Rules) -> list[tuple[str, str]]:
    """Each rule's question, and this table's answer."""
    lines = []
    for key, value in rules_as_dict(variant, rules).items():
        answers = QUESTIONS[key].answers or {}
        if isinstance(value, bool):
            answer = gettext("Yes") if value else gettext("No")
        else:
            items = value if isinstance(value, list) else [value]
            answer = ", ".join(str(answers.get(item, item)) for item in items) or "–"
        if value or key != "marriage_values":
            lines.append((str(QUESTIONS[key].label), answer))
    return lines
