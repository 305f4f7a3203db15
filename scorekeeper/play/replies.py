"""Small pieces that most views need."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render

from .errors import EnteredMeanwhile, KeyReused, Missing, Refused, Stale
from .services import Guard, digest

# These differ between two sendings of what is, to the person, the same form.
NOT_CONTENT = ("csrfmiddlewaretoken", "seen", "more")


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=303)


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def status_of(refusal: Refused) -> int:
    if isinstance(refusal, Missing):
        return 410
    return 409 if isinstance(refusal, Stale | EnteredMeanwhile | KeyReused) else 422


def refusal_page(request: HttpRequest, refusal: Refused, back: str) -> HttpResponse:
    if wants_json(request):
        body = {"error": refusal.code, "field": refusal.field, "message": refusal.message}
        return JsonResponse(body, status=status_of(refusal))
    context = {"refusal": refusal, "back": back}
    return render(request, "play/refused.html", context, status=status_of(refusal))


def whole_number(text: str | None) -> int | None:
    text = (text or "").strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 15 else None


def form_key(request: HttpRequest) -> str:
    """An idempotency key for a posted form, or "" if it has none.

    The content is part of it: after Back, a form holds its old key, but may say something new.
    """
    if not request.POST.get("key"):
        return ""
    return digest([item for item in sorted(request.POST.lists()) if item[0] not in NOT_CONTENT])


def guard_of(request: HttpRequest) -> Guard:
    return Guard(key=form_key(request), seen=whole_number(request.POST.get("seen")))
