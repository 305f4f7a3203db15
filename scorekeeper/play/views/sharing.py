"""Handing out links, replacing one that has leaked, and deleting a session."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .. import services
from ..access import Visit, session_url, session_view
from ..replies import see_other

LOOPBACK_HOSTS = ("localhost", "127.", "[::1]")


def links_context(request: HttpRequest, watch_path: str, keeper_path: str) -> dict[str, Any]:
    """For play/share_links.html. A watcher's page has no `keeper_path`."""
    return {
        "watch_url": request.build_absolute_uri(watch_path),
        "keeper_url": keeper_path and request.build_absolute_uri(keeper_path),
        "is_loopback": request.get_host().startswith(LOOPBACK_HOSTS),
    }


@session_view("GET", "POST")
def share(request: HttpRequest, visit: Visit) -> HttpResponse:
    session = visit.session
    if request.method == "POST":
        keeper = request.POST.get("replace") == "keeper"
        session = services.replace_link(session, keeper=keeper).session
        # By way of the main screen, which makes this phone remember its new link.
        url = session_url(session.keeper_link)
        return see_other(url if keeper else f"{url}share/")
    keeper_path = visit.url if visit.is_keeper else ""
    context = links_context(request, session_url(session.watch_link), keeper_path)
    return render(request, "play/share.html", context | {"visit": visit})


@session_view("GET", "POST", keeper=True)
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        services.delete_session(visit.session)
        return see_other("/")
    return render(request, "play/delete.html", {"visit": visit})
