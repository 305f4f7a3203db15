"""Bare Django views to compare with, and two that count the server's work.

Only `bench.server` routes to them, and no wheel contains them.
"""

from typing import ClassVar

from django.db import connection, models, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template import engines
from django.test.utils import CaptureQueriesContext
from django.urls import path, resolve

from scorekeeper.common.rooms import Room
from scorekeeper.live.source import Frame, Source
from scorekeeper.site import urls

LINE = engines["django"].from_string("<p>{{ row.pk }}: {{ row.text }}</p>")


class Row(models.Model):
    text: "models.CharField[str, str]" = models.CharField(max_length=40)

    objects: ClassVar["models.Manager[Row]"] = models.Manager()

    class Meta:
        app_label = "bench"

    def __str__(self) -> str:
        return self.text


def create_table(request: HttpRequest) -> HttpResponse:
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    Row.objects.create(text="first")
    return HttpResponse()


def write(request: HttpRequest) -> HttpResponse:
    with transaction.atomic():
        row = Row.objects.create(text=request.POST["text"])
    return HttpResponse(LINE.render({"row": row}))


def read(request: HttpRequest) -> HttpResponse:
    return HttpResponse(LINE.render({"row": Row.objects.get(pk=1)}))


def count_queries(request: HttpRequest, address: str) -> HttpResponse:
    view, arguments, keywords = resolve(f"/{address}")
    with CaptureQueriesContext(connection) as queries:
        response = view(request, *arguments, **keywords)
    return JsonResponse({"queries": len(queries)}, status=response.status_code)


rendered_languages: list[str] = []
render_frame = Source.frame


async def counted_frame(source: Source, room: Room, language: str) -> Frame | None:
    rendered_languages.append(language)
    return await render_frame(source, room, language)


Source.frame = counted_frame  # type: ignore[method-assign, assignment]


def count_frames(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"frames": len(rendered_languages)})


# First, so that the baseline never pays for searching the app's routes.
urlpatterns = [
    path("bench/write", write),
    path("bench/read", read),
    *urls.urlpatterns,
    path("bench/table", create_table),
    path("bench/frames", count_frames),
    path("bench/queries/<path:address>", count_queries),
]
