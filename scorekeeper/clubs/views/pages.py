"""What the views of a club share."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import render_page

from .. import limits
from ..access import ClubVisit


def page(
    request: HttpRequest, visit: ClubVisit, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    return render_page(request, f"clubs/{name}.html", context | {"visit": visit}, status)


def paged(request: HttpRequest, items: Any) -> "Page[Any]":
    return Paginator(items, limits.PAGE).get_page(request.GET.get("page"))
