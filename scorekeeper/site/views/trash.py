"""The Trash page, and what its buttons and those of a deleted thing's own page do."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from scorekeeper.common.errors import Missing
from scorekeeper.common.http import paged, see_other
from scorekeeper.common.links import Visit
from scorekeeper.common.models import LINK
from scorekeeper.site.lists import KINDS
from scorekeeper.site.trash import purge


def restorable(request: HttpRequest, since: datetime | None = None) -> list[Visit[Any]]:
    """What is in the trash and has its keeper's link on this device, the latest deleted first."""
    found: list[Visit[Any]] = []
    for kind in KINDS.values():
        deleted = kind.in_trash().filter(deleted_at__gt=since) if since else kind.in_trash()
        found += [visit for visit in kind.visits(kind.held(request, deleted)) if visit.is_keeper]
    return sorted(found, key=lambda visit: visit.stored.deleted_at, reverse=True)


def _act(link: str, action: str) -> str:
    """Returns the address to go to. A second tap finds it restored or gone already."""
    for kind in KINDS.values():
        if deleted := kind.find_deleted(link):
            with suppress(Missing):
                if action == "purge":
                    purge(deleted.stored)
                else:
                    deleted.set_deleted(False)
        if visit := kind.find(link):
            return visit.url
    if action == "purge":
        return reverse("trash")
    raise Http404


@require_http_methods(["GET", "HEAD", "POST"])
def trash(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "site/trash.html", {"page": paged(request, restorable(request))})
    if not LINK.fullmatch(link := request.POST.get("link", "")):
        raise Http404
    return see_other(_act(link, request.POST.get("action", "")))
