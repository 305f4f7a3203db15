"""Adding a session to a club: who is who, and what becomes of its debts."""

from datetime import timedelta

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext

from scorekeeper.exchange.models import Imported
from scorekeeper.play.models import Session
from scorekeeper.play.settlement import settlement_of
from scorekeeper.play.wording.money import open_transfers

from ..matching import players_of
from ..models import Club
from .evenings import MatchForm

DEBTS_STAY_FRESH = timedelta(days=14)
SETTLED, ON_TAB = "settled", "tab"


def _is_history(session: Session) -> bool:
    """Whether its debts have most likely been paid without anybody noting it here."""
    is_old = timezone.localdate() - session.played_on > DEBTS_STAY_FRESH
    return Imported.objects.filter(session=session).exists() or (
        is_old and session.ended_at is not None
    )


class JoinForm(MatchForm):
    def __init__(self, data: QueryDict | None, club: Club, session: Session) -> None:
        settlement = settlement_of(session)
        super().__init__(data, club, players_of(session, settlement))
        if not (settlement and open_transfers(settlement, session)):
            return
        if (is_history := _is_history(session)) or session.ended_at:
            self.fields["debts"] = forms.ChoiceField(
                label=gettext("What is unpaid from this evening"),
                choices=[
                    (ON_TAB, gettext("Goes on the tab")),
                    (SETTLED, gettext("Is already settled")),
                ],
                initial=SETTLED if is_history else ON_TAB,
                required=False,
                widget=forms.RadioSelect,
            )

    def clean(self) -> None:
        answer = self.cleaned_data.pop("debts", "")
        self.is_settled = "debts" in self.fields and (answer or self["debts"].initial) == SETTLED
