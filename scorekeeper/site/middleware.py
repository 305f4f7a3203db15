import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from scorekeeper.common.idempotency import digest
from scorekeeper.common.links import link_kinds
from scorekeeper.site import rate_limits
from scorekeeper.site.errors import refusal
from scorekeeper.site.failures import storage_failure

logger = logging.getLogger(__name__)

PRIVACY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Robots-Tag": "noindex, nofollow",
    "Cache-Control": "no-store",
}
ASSETS = (".css", ".js")
CREATING_PATHS = ("/api/v1/sessions", "/api/v1/tournaments")
OTHER_PATHS_WITH_LINKS = ("/events/", "/api/", "/open/", "/trash/")


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)


class PrivacyMiddleware(Middleware):
    """Keeps pages, and so their links, away from foreign scripts, caches and search engines."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        # Django's debug pages have inline styles and scripts.
        is_debug_page = settings.DEBUG and response.status_code in (404, 500)
        # A page's own policy governs its scripts and styles, and there are dozens of them.
        is_asset = request.path.startswith(settings.STATIC_URL) and request.path.endswith(ASSETS)
        return (
            response
            if is_debug_page or (is_asset and response.status_code == 200)
            else keep_private(response)
        )


def keep_private(response: HttpResponseBase) -> HttpResponseBase:
    for name, value in PRIVACY_HEADERS.items():
        response.setdefault(name, value)
    return response


class OfflineCopyMiddleware(Middleware):
    """Sets no cookies when the service worker fetches a page, since nobody has visited it."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if "X-Offline-Copy" in request.headers:
            response.cookies.clear()
        return response


def is_creation(request: HttpRequest, view: Callable[..., Any]) -> bool:
    creates = getattr(view, "creates", False) or request.path.rstrip("/") in CREATING_PATHS
    return creates and request.method == "POST"


class RateLimitMiddleware(Middleware):
    """Limits creating and guessing. A request is a guess only once its link has failed."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # PostgreSQL raises an error when asked to look up text with a NUL in it.
        impossible = "\0" in request.path
        response = refusal(request, "not_found") if impossible else self.get_response(request)
        link = request.resolver_match.kwargs.get("link", "") if request.resolver_match else ""
        if link and response.status_code == 200:
            caches["rate_limits"].set(digest(link), True)
        elif (
            response.status_code == 404
            and request.path.startswith((*link_kinds(), *OTHER_PATHS_WITH_LINKS))
            # A removed hand under a good link is no guess.
            and not caches["rate_limits"].get(digest(link))
            and not rate_limits.spend(rate_limits.GUESSES, request)
        ):
            return refusal(request, "too_many_guesses")
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if is_creation(request, view) and not rate_limits.spend(rate_limits.CREATIONS, request):
            return refusal(request, "too_many_creations")
        return None


class StorageFailureMiddleware(Middleware):
    """Answers 503 for a full disk or a lost database, so that a phone keeps its entry."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        code = storage_failure(error)
        if code is None:
            return None
        logger.error("Storage failed: %s", error)
        return refusal(request, code)
