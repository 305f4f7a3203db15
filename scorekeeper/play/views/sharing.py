"""Handing out links, replacing one that has leaked, and deleting a session."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from scorekeeper.common.http import see_other
from scorekeeper.common.links import replaces_keeper_link

from .. import services
from ..access import SessionVisit, session_view


@session_view("GET", "POST")
def share(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session = visit.session
    if request.method == "POST":
        keeper = replaces_keeper_link(request)
        session = services.replace_link(session, keeper=keeper).session
        # By way of the main screen, which makes this phone remember its new link.
        route = "play:session" if keeper else "play:share"
        return see_other(reverse(route, args=[session.keeper_link]))
    return render(request, "play/share.html", visit.sharing(request) | {"visit": visit})


@session_view("GET", "POST", keeper=True)
def delete(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    if request.method == "POST":
        services.delete_session(visit.session)
        return see_other(reverse("home"))
    return render(request, "play/delete.html", {"visit": visit})
