"""Seating: arrivals, departures, swaps, renames and the dealer."""

from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from .. import services
from ..access import Visit, session_view
from ..errors import Refused
from ..replies import guard_of, see_other, status_of, whole_number


@dataclass
class Seating:
    """The page's two lists, of (key, name). A newcomer has no key until the table is saved.

    Every button saves at once. If the game cannot be played by the people then seated, the lists
    stay on the page unsaved, so that one person can leave before another takes the seat.
    """

    seated: list[tuple[str, str]]
    away: list[tuple[str, str]] = field(default_factory=list)
    dealer: str | None = None

    def apply(self, data: QueryDict) -> None:
        verb, _colon, argument = data.get("action", "").partition(":")
        index = whole_number(argument) or 0
        if verb == "back" and index < len(self.away):
            self.seated.append(self.away.pop(index))
        elif verb == "up" and 0 < index < len(self.seated):
            self.seated.insert(index - 1, self.seated.pop(index))
        elif verb == "leave" and index < len(self.seated):
            self._unseat(index)
        elif verb == "deal" and index < len(self.seated):
            self.dealer = self.seated[index][1]
        elif name := data.get("arrival", "").strip():
            self._arrive(name, data.get("place", ""))

    def _unseat(self, index: int) -> None:
        person = self.seated.pop(index)
        if person[0]:
            self.away.append(person)

    def _arrive(self, name: str, place: str) -> None:
        how, _colon, argument = place.partition(":")
        index = whole_number(argument)
        if index is None or index >= len(self.seated):
            self.seated.append(("", name))
            return
        self.seated.insert(index + 1, ("", name))
        if how == "instead":
            self._unseat(index)


def _posted(data: QueryDict, prefix: str) -> list[tuple[str, str]]:
    return list(zip(data.getlist(f"{prefix}_key"), data.getlist(f"{prefix}_name"), strict=False))


@session_view("GET", "POST", keeper=True)
def players(request: HttpRequest, visit: Visit) -> HttpResponse:
    session, roster = visit.session, visit.roster
    seating = Seating(
        [(person.key, person.name) for person in roster.each(session.seats)],
        [(person.key, person.name) for person in roster.people if person.key not in session.seats],
    )
    context: dict[str, object] = {"visit": visit}
    status = 200
    if request.method == "POST":
        seating = Seating(_posted(request.POST, "seat"), _posted(request.POST, "away"))
        seating.apply(request.POST)
        try:
            services.arrange_table(
                session,
                [name for _key, name in seating.seated],
                guard_of(request),
                renames=dict(seating.seated + seating.away),
                dealer=seating.dealer,
            )
            return see_other(visit.url if request.POST.get("action") == "done" else request.path)
        except Refused as refusal:
            context["error"] = _("Not saved yet. %(reason)s") % {"reason": refusal.message}
            status = status_of(refusal)
    return render(request, "play/players.html", context | {"seating": seating}, status=status)
