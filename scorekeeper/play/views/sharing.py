"""Handing out links, replacing one that has leaked, and deleting a session."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from scorekeeper.common import links
from scorekeeper.common.http import see_other

from .. import services
from ..access import SessionVisit, session_view

share = session_view("GET", "POST")(links.share)


@session_view("GET", "POST", keeper=True)
def delete(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    if request.method == "POST":
        services.delete_session(visit.session)
        return see_other(reverse("home"))
    return visit.page(request, "delete")
