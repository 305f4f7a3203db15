"""What the views of a club share."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from scorekeeper.play.errors import Refused
from scorekeeper.play.forms.base import Form
from scorekeeper.play.replies import see_other, status_of

from .. import limits
from ..access import ClubVisit


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def page(
    request: HttpRequest, visit: ClubVisit, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"club_visit": visit, "club": visit.club}
    return render(request, f"clubs/{name}.html", context, status=status)


def submit(
    form: Form, save: Callable[[], str], show: Callable[[int], HttpResponse]
) -> HttpResponse:
    """Go to the URL that `save` returns, or `show` the form with a status and the input kept."""
    if not form.is_valid():
        return show(422 if form.is_bound else 200)
    try:
        return see_other(save())
    except Refused as refusal:
        form.refuse(refusal)
        return show(status_of(refusal))


def paged(request: HttpRequest, items: Any) -> "Page[Any]":
    return Paginator(items, limits.PAGE).get_page(request.GET.get("page"))
