"""The site's error responses, as pages or as JSON. None shows the address, which has a link."""

from typing import NamedTuple

from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext, gettext_noop


class Problem(NamedTuple):
    status: int
    title: str
    message: str
    retry_after: int = 0  # seconds, if not those of its status


PROBLEMS = {
    "bad_request": Problem(
        400,
        gettext_noop("That did not work"),
        gettext_noop("The server could not read the request. Go back and try again."),
    ),
    "unknown_host": Problem(
        400,
        gettext_noop("Unknown address"),
        gettext_noop(
            "The server does not answer to this name. Its host can add it to SCOREKEEPER_HOSTS."
        ),
    ),
    "forbidden": Problem(
        403,
        gettext_noop("Not allowed"),
        gettext_noop(
            "This link can only watch. To make changes, "
            "ask for the keeper's or the organiser's link."
        ),
    ),
    "csrf": Problem(
        403,
        gettext_noop("Not saved"),
        gettext_noop("The form has expired or cookies are off. Reload the page and try again."),
    ),
    "not_found": Problem(
        404,
        gettext_noop("Nothing here"),
        gettext_noop("The link is incomplete or was replaced, or what it led to was deleted."),
    ),
    "too_slow": Problem(
        408,
        gettext_noop("Not saved"),
        gettext_noop("Sending took too long. Try again with a better connection."),
    ),
    "too_large": Problem(
        413,
        gettext_noop("Too large"),
        gettext_noop("That is more than the server takes at once. Send a smaller file or form."),
    ),
    "field_too_long": Problem(
        413,
        gettext_noop("Too large"),
        gettext_noop("One of the fields holds too much text. Go back and shorten it."),
    ),
    "headers_too_long": Problem(
        431,
        gettext_noop("Too large"),
        gettext_noop("A cookie or a header is too long. In a browser, clear this site's cookies."),
    ),
    "too_many_creations": Problem(
        429,
        gettext_noop("Please wait"),
        gettext_noop("Too much was started from this network. Try again in a minute."),
    ),
    "too_much_stored": Problem(
        429,
        gettext_noop("Not saved"),
        gettext_noop(
            "Too much was stored from this network lately. "
            "Use another, such as mobile data, or try again tomorrow."
        ),
        retry_after=3600,
    ),
    "too_many_guesses": Problem(
        429,
        gettext_noop("Please wait"),
        gettext_noop("Too many wrong links came from this network. A correct link still works."),
    ),
    "server_error": Problem(
        500,
        gettext_noop("Something went wrong"),
        gettext_noop("The server ran into a fault. Everything saved earlier is safe."),
    ),
    "busy": Problem(
        503,
        gettext_noop("Please wait"),
        gettext_noop("The server is too busy right now. Try again in a moment."),
    ),
    "too_many_watchers": Problem(
        503,
        gettext_noop("Please wait"),
        gettext_noop("Too many people are watching live. Reload the page to see the score."),
    ),
    "disk_full": Problem(
        503,
        gettext_noop("Not saved"),
        gettext_noop(
            "The server's disk is full or cannot be written. Tell its host, then try again."
        ),
    ),
    "database_unavailable": Problem(
        503,
        gettext_noop("Please wait"),
        gettext_noop("The server cannot reach its database. Try again in a moment."),
    ),
}
RETRY_AFTER_SECONDS = {429: 60, 503: 5}


def refusal(request: HttpRequest, code: str) -> HttpResponse:
    status, title, message, retry_after = PROBLEMS[code]
    response: HttpResponse
    if _wants_json(request):
        response = JsonResponse({"error": code, "message": gettext(message)}, status=status)
    else:
        # Rendered without the request, so that the template cannot show its path.
        context = {"title": gettext(title), "message": gettext(message), "language": get_language()}
        response = HttpResponse(render_to_string("site/error.html", context), status=status)
    if status in RETRY_AFTER_SECONDS:
        response["Retry-After"] = retry_after or RETRY_AFTER_SECONDS[status]
    return response


def _wants_json(request: HttpRequest) -> bool:
    return (
        request.path.startswith("/api/")
        or request.path == "/health"
        or "application/json" in request.headers.get("Accept", "")
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return refusal(request, "too_large")
    if isinstance(exception, DisallowedHost):
        return refusal(request, "unknown_host")
    return refusal(request, "bad_request")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, "forbidden")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Hands out a cookie, so that a queued hand goes through on its next try.
    get_token(request)
    return refusal(request, "csrf")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, "not_found")


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(request, "server_error")
