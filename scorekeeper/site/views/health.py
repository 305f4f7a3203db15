"""The health check, and robots.txt."""

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """200 while the database answers. When it does not, the middleware answers 503."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    return JsonResponse({"status": "ok"})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    # A Disallow would stop chat previews, and hide the noindex header from search engines,
    # which then list the bare link.
    return HttpResponse("User-agent: *\nAllow: /\n", content_type="text/plain")
