"""A tournament's links, and its tables' cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import View
from scorekeeper.common.links import Visit
from scorekeeper.play.access import session_url
from scorekeeper.play.models import Session

from .models import Card, Tournament
from .state import State, state_of


class TournamentVisit(Visit[Tournament]):
    model, route, cookie = Tournament, "tournaments:tournament", "tournaments"

    def answer(self, request: HttpRequest, view: View, **arguments: Any) -> HttpResponse:
        response = super().answer(request, view, **arguments)
        if request.method == "GET":
            self.remember(request, response)
        return response

    @property
    def tournament(self) -> Tournament:
        return self.stored

    @cached_property
    def state(self) -> State:
        return state_of(self.stored)

    def sheet_link(self, session: Session) -> str:
        return session.keeper_link if self.is_keeper else session.watch_link

    def sheet_url(self, session: Session) -> str:
        return session_url(self.sheet_link(session))


@dataclass
class CardVisit(Visit[Tournament]):
    """It leads to one table's sheets, and to nothing else of its tournament."""

    model, route = Tournament, "tournaments:card"

    number: int

    @classmethod
    def find_all(cls, links: Sequence[str]) -> list[Self]:
        cards = Card.objects.filter(link__in=links).select_related("tournament")
        return [cls(card.tournament, card.link, card.number) for card in cards]


tournament_view, tournament_url = TournamentVisit.view, TournamentVisit.url_of
