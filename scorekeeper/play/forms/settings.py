"""A session's name, stake and ending, at set-up and later."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import TermsForm, digits_input

from .. import limits
from ..evening import Settings
from ..models import Ending
from ..wording.settings import ENDINGS


class SettingsForm(TermsForm):
    title = forms.CharField(
        label=_("Name of the evening"), required=False, max_length=limits.TITLE_LENGTH
    )
    ending = forms.ChoiceField(label=_("The session ends"), choices=ENDINGS, required=False)
    ending_value = forms.IntegerField(
        label=_("Minutes, hands or score"),
        help_text=_("Counted from the start of the session."),
        required=False,
        min_value=1,
        widget=digits_input(),
    )

    def __init__(self, data: QueryDict | None, current: Settings) -> None:
        is_last_round = current.ending == Ending.ROUND
        value = "" if is_last_round else current.ending_value or ""
        super().__init__(data, current.terms, vars(current) | {"ending_value": value})
        self.current = current
        if is_last_round:
            self.offer("ending", ENDINGS | {Ending.ROUND.value: _("After the last round")})

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("ending") in ("", Ending.ROUND):
            self.excuse("ending_value")

    @property
    def settings(self) -> Settings:
        values = self.cleaned_data
        keeps_round = values["ending"] == Ending.ROUND
        value = self.current.ending_value if keeps_round else values["ending_value"] or 0
        return Settings(values["title"], self.terms, values["ending"], value)
