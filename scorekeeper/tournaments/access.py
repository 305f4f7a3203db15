"""A tournament's links, and its tables' cards."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.common.links import Visit
from scorekeeper.common.names import fold
from scorekeeper.play.board.me import my_name
from scorekeeper.play.models import Session

from .models import Card, Tournament
from .services.setup import replace_link, set_deleted
from .state import Person, State, state_of

# Entrants' phones spread their refreshes over this time, so that a full room never asks at once.
REFRESH_MS_PER_ENTRANT = 50


class TournamentVisit(Visit[Tournament]):
    model, route, listed_as = Tournament, "tournaments:tournament", "tournaments"
    goes_to_trash = True

    def page(
        self, request: HttpRequest, name: str, status: int = 200, /, **context: Any
    ) -> HttpResponse:
        delay = 0 if self.is_keeper else REFRESH_MS_PER_ENTRANT * len(self.state.people)
        shared = {
            "tournament": self.stored,
            "state": self.state,
            "now": timezone.now(),
            "pace": delay,
        }
        return super().page(request, name, status, **shared | context)

    def replace_link(self, *, keeper: bool) -> str:
        return replace_link(self.stored, UNGUARDED, keeper=keeper).keeper_link

    def set_deleted(self, is_deleted: bool) -> None:
        set_deleted(self.stored, is_deleted)

    def me(self, request: HttpRequest) -> Person | None:
        """The entrant whose phone this is, or the only side with a player of that name."""
        name, people = my_name(request), self.state.people.values()
        found = [p for p in people if fold(p.name) == name]
        found = found or [p for p in people if name in map(fold, p.players)]
        return found[0] if len(found) == 1 else None

    @property
    def tournament(self) -> Tournament:
        return self.stored

    @cached_property
    def state(self) -> State:
        return state_of(self.stored)

    def sheet_link(self, session: Session) -> str:
        return session.keeper_link if self.is_keeper else session.watch_link


@dataclass
class CardVisit(Visit[Tournament]):
    """A table's card. It opens that table's sessions, and nothing else of the tournament."""

    model, route, listed_as = Tournament, "tournaments:card", "cards"
    remembers_only_on_main_page = True

    number: int

    @classmethod
    def find(cls, link: str) -> Self | None:
        cards = Card.objects.filter(link=link, tournament__deleted_at=None)
        card = cards.select_related("tournament").first()
        return cls(card.tournament, card.link, card.number) if card else None


tournament_view, tournament_url = TournamentVisit.view, TournamentVisit.url_of
