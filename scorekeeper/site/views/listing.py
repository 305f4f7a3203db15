"""Searching a device's list, and forgetting what is on it."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from scorekeeper.clubs.access import ClubVisit
from scorekeeper.common import keyrings
from scorekeeper.common.browsers import browser_of
from scorekeeper.common.formats import day
from scorekeeper.common.http import paged, see_other
from scorekeeper.common.links import Visit
from scorekeeper.common.names import without_accents
from scorekeeper.common.rooms import room_of
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.board import me
from scorekeeper.play.board.recent_sessions import listed_sessions
from scorekeeper.play.models import Player
from scorekeeper.scoring import get_variant
from scorekeeper.site.lists import KINDS
from scorekeeper.tournaments.access import CardVisit, TournamentVisit

from .overview import Listed
from .phone import own_counts

LONGEST_SEARCH = 100
# A shared screen goes on showing these, by the watch link.
SCREENS = {SessionVisit.listed_as: "play:table", TournamentVisit.listed_as: "tournaments:screen"}


def _matches(words: list[str], *texts: object) -> bool:
    searched = " ".join(without_accents(str(text)) for text in texts)
    return all(word in searched for word in words)


def _session_ids(request: HttpRequest, words: list[str]) -> list[int]:
    """Searched in Python, because SQLite ignores neither accents nor the case of such letters."""
    sessions = listed_sessions(request).prefetch_related(None)
    if not words:
        return list(sessions.values_list("pk", flat=True))
    names = defaultdict(list)
    players = Player.objects.filter(session__in=sessions.order_by().values("pk"))
    for pk, name in players.values_list("session", "name"):
        names[pk].append(name)
    return [
        pk
        for pk, title, variant, when in sessions.values_list("pk", "title", "variant", "played_on")
        if _matches(words, title, get_variant(variant).name, day(when), when, *names[pk])
    ]


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "")[:LONGEST_SEARCH]
    words = without_accents(text).split()
    page = paged(request, _session_ids(request, words))
    sessions = SessionVisit.visits(listed_sessions(request).filter(pk__in=list(page)))
    context: dict[str, Any] = {"text": text, "page": page, "evenings": [*map(Listed, sessions)]}
    for kind in (ClubVisit, TournamentVisit):
        visits = kind.remembered(request) if page.number == 1 else []
        context[kind.listed_as] = [
            v for v in visits if _matches(words, v.stored, v.stored.game.name)
        ]
    return render(request, "site/list.html", context)


def _forget(request: HttpRequest, visit: Visit[Any]) -> None:
    """A tournament takes its tables' cards and sheets with it."""
    browser, pk = browser_of(request), visit.stored.pk
    marks = browser.bookmarks(visit.listed_as).filter(stored_id=pk)
    if isinstance(visit, TournamentVisit):
        tables = SessionVisit.held(request).filter(host=str(room_of(visit.stored))).order_by()
        marks |= browser.bookmarks(SessionVisit.listed_as).filter(stored_id__in=tables.values("pk"))
        marks |= browser.bookmarks(CardVisit.listed_as).filter(stored_id=pk)
    if browser.device:
        keyrings.forget(browser.device, marks)


@require_http_methods(["GET", "HEAD", "POST"])
def forget(request: HttpRequest, kind: str, stored_id: int) -> HttpResponse:
    """Its address holds no link, since a shared screen leads here."""
    is_possible = kind in KINDS and stored_id < 2**63
    if (visit := KINDS[kind].held_visit(request, stored_id) if is_possible else None) is None:
        return see_other(reverse("home"))
    if request.method == "POST":
        _forget(request, visit)
        if "screen" in request.GET and kind in SCREENS:
            return see_other(reverse(SCREENS[kind], args=[visit.stored.watch_link]))
        return see_other(reverse("home"))
    device = browser_of(request).device
    is_shared = device is not None and device.keyring.devices.count() > 1
    return render(request, "site/forget.html", {"item": visit, "is_shared": is_shared})


@require_http_methods(["GET", "HEAD", "POST"])
def forget_all(request: HttpRequest) -> HttpResponse:
    browser = browser_of(request)
    if request.method == "POST":
        browser.leave(*me.COOKIES)
        return see_other(reverse("home"))
    is_at_risk = browser.device is not None and not browser.device.keyring.is_saved
    context = {"counts": own_counts(request), "is_at_risk": is_at_risk}
    return render(request, "site/forget_all.html", context)
