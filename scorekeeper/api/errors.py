"""Every refusal of the API in one shape: `error` for programs, `message` for people, `field`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from scorekeeper.common.errors import Refused

STATUSES = {
    "no_link": 401,
    "forbidden": 403,
    # Only this 404 counts against the limit on guessing. A removed hand is a 410.
    "not_found": 404,
    "method_not_allowed": 405,
}


def answer(refusal: Refused) -> HttpResponse:
    body = {"error": refusal.code, "message": refusal.message, "field": refusal.field}
    return JsonResponse(body, status=STATUSES.get(refusal.code, refusal.status))


def _refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return answer(refusal)


def _no_link(request: HttpRequest, error: Any) -> HttpResponse:
    response = answer(Refused("no_link", _("Send a link as “Authorization: Bearer LINK”.")))
    response["WWW-Authenticate"] = "Bearer"
    return response


def _bad_parameter(request: HttpRequest, error: Any) -> HttpResponse:
    first = error.errors[0]
    message = f"{_('This value cannot be read.')} {first['msg']}."
    return answer(Refused("bad_parameter", message, str(first["loc"][-1])))


def handle_errors(api: NinjaAPI) -> None:
    api.add_exception_handler(Refused, _refused)
    api.add_exception_handler(AuthenticationError, _no_link)
    api.add_exception_handler(ValidationError, _bad_parameter)


def with_json_405(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """django-ninja answers a wrong method in plain text, past its exception handlers."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        refusal = answer(Refused("method_not_allowed", _("This address takes other methods.")))
        refusal["Allow"] = response["Allow"]
        return refusal

    return checked
