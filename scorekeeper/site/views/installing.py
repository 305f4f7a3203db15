"""What a browser needs to install the app and open it offline."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    return JsonResponse(
        {
            "id": "/",
            "name": "Scorekeeper",
            "description": _("The score sheet for Briscola Chiamata and its relatives."),
            "lang": get_language(),
            "start_url": "/",
            "display": "standalone",
            "background_color": "#f8f3e6",
            "theme_color": "#174a39",
            "icons": [*icons, {**icons[-1], "purpose": "maskable"}],
        },
        content_type="application/manifest+json",
    )


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    # Served from the root, because a worker controls only the pages below its own address.
    return render(request, "site/sw.js", content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "site/offline.html")
