"""Helpers for a page on a shared screen: `{% load lists %}`."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from scorekeeper.common.links import Visit
from scorekeeper.site.forgetting import ways_in

register = template.Library()


@register.filter
def is_kept_by(visit: Visit[Any], request: HttpRequest) -> bool:
    """Whether this device holds its keeper's link, or one that leads to it."""
    return any(held.is_keeper for held in ways_in(request, visit))


@register.filter
def way_back(visit: Visit[Any], request: HttpRequest) -> str:
    """A keeper goes back by the home page, since this page must not hold their link."""
    return reverse("home") if is_kept_by(visit, request) else visit.url
