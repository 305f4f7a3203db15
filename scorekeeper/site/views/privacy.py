"""The page that says what is stored, for how long, and how to delete it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "site/privacy.html", {"days": settings.SCOREKEEPER_DAILY_BACKUPS})
