"""The real routes, plus views that do one thing each for the tests of the site."""

import sqlite3
import threading

from django.db import connection, transaction
from django.http import FileResponse, Http404, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from scorekeeper.play.models import SavedPreset
from scorekeeper.site import urls as site

GOOD_LINK = "3f9c2b7a1d4e5f60718293a4b5c6d7e8"
HELD, RELEASE = [], threading.Event()


def sheet(request, link, hand=None):
    if link != GOOD_LINK or hand:
        raise Http404
    return HttpResponse("a hand " * 100)


def crash(request, link):
    raise KeyError(link)


def create(request):
    return HttpResponse("created")


create.creates = True


def cached(request):
    return HttpResponse(headers={"Cache-Control": "max-age=60"})


@csrf_exempt
def echo(request):
    if request.POST:
        return JsonResponse({"fields": len(request.POST)})
    return JsonResponse({"bytes": len(request.body)})


@csrf_exempt
def count_and_insert(request):
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SELECT pg_advisory_xact_lock(1)")
        SavedPreset.objects.create(name=str(SavedPreset.objects.count()), choices={})
    return HttpResponse(threading.current_thread().name)


def fill_the_disk(request):
    with connection.wrap_database_errors:
        small = sqlite3.connect(":memory:")
        try:
            small.execute("PRAGMA max_page_count=3")
            small.execute("CREATE TABLE filler AS SELECT zeroblob(100000)")
        finally:
            small.close()


def bad_query(request):
    connection.cursor().execute("SELECT * FROM no_such_table")


def zone(request):
    before = timezone.get_current_timezone_name()
    timezone.activate("Europe/Rome")
    return HttpResponse(before)


def thread(request):
    return HttpResponse(threading.get_ident())


@csrf_exempt
def held(request, link=""):
    HELD.append(link)
    RELEASE.wait(30)
    return HttpResponse()


def download(request):
    return FileResponse(open(__file__, "rb"))


urlpatterns = [
    path("c/<link>/held", held),
    path("api/held", held),
    path("s/probe/<link>/crash", crash),
    path("s/probe/<link>/<int:hand>", sheet),
    path("s/probe/<link>", sheet),
    path("probe/import", echo),
    path("probe/export/", thread),
    *(
        path(f"probe/{view.__name__}", view)
        for view in (
            create,
            cached,
            echo,
            count_and_insert,
            fill_the_disk,
            bad_query,
            zone,
            thread,
            download,
        )
    ),
    *site.urlpatterns,
]
handler400 = site.handler400
handler403 = site.handler403
handler404 = site.handler404
handler500 = site.handler500
