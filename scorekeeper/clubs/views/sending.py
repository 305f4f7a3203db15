"""Sending the whole account. A group's can also be sent from each of its evenings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.common.http import see_other
from scorekeeper.common.models import snapshot
from scorekeeper.play.access import SessionVisit, session_view

from ..access import ClubVisit, club_view, needs_money
from ..models import Club, Kind
from ..reports.account import draw_account, whole_account
from ..tab.ledger import SharedLedger


def _page(request: HttpRequest, club: Club, image_url: str, back: str) -> HttpResponse:
    with snapshot(club) as fresh:
        fresh.is_behind = club.is_behind
        account = whole_account(fresh)
    context = {"account": account, "image_url": f"{image_url}?v={fresh.version}", "back": back}
    return render(request, "clubs/send_account.html", context)


def _picture(club: Club) -> HttpResponse:
    with snapshot(club) as fresh:
        fresh.is_behind = club.is_behind
        return HttpResponse(draw_account(fresh), content_type="image/png")


def _group_of(visit: SessionVisit) -> Club | None:
    ledger = visit.ledger
    return (
        ledger.club if isinstance(ledger, SharedLedger) and ledger.club.kind == Kind.GROUP else None
    )


@club_view("GET")
@needs_money
def send(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    image_url = visit.page_url("clubs:account_picture")
    return _page(request, visit.club, image_url, visit.page_url("clubs:tab"))


@club_view("GET")
@needs_money
def picture(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    return _picture(visit.club)


@session_view("GET")
def send_at_table(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    if (group := _group_of(visit)) is None:
        return see_other(visit.page_url("play:send_recap"))
    image_url = visit.page_url("clubs:account_picture_at_table")
    return _page(request, group, image_url, visit.page_url("play:money"))


@session_view("GET")
def picture_at_table(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    group = _group_of(visit)
    return _picture(group) if group else see_other(visit.page_url("play:send_recap"))
