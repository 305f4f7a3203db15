"""What becomes of a session's debts when it is added to a club."""

from datetime import timedelta

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext

from scorekeeper.common.forms import Form
from scorekeeper.play.models import Session
from scorekeeper.play.settlement import settlement_of
from scorekeeper.play.wording.money import open_transfers

from ..services.evenings import was_imported

DEBTS_STAY_FRESH = timedelta(days=14)
SETTLED, ON_TAB = "settled", "tab"


class DebtsForm(Form):
    """It has no field where nothing is unpaid, or the evening is still being played."""

    def __init__(self, data: QueryDict | None, session: Session) -> None:
        super().__init__(data)
        settlement, is_imported = settlement_of(session), was_imported(session)
        if settlement and open_transfers(settlement, session) and (is_imported or session.ended_at):
            is_old = timezone.localdate() - session.played_on > DEBTS_STAY_FRESH
            self.fields["debts"] = forms.ChoiceField(
                label=gettext("What is unpaid from this evening"),
                choices=[
                    (ON_TAB, gettext("Goes on the tab")),
                    (SETTLED, gettext("Is already settled")),
                ],
                initial=SETTLED if is_imported or is_old else ON_TAB,
                required=False,
                widget=forms.RadioSelect,
            )

    @property
    def is_settled(self) -> bool:
        """False if the posted page did not have the question yet."""
        return self.cleaned_data.get("debts") == SETTLED
