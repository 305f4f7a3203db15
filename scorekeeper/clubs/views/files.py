"""A whole club, out to a file and in from one."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from scorekeeper.common.http import download, see_other
from scorekeeper.common.idempotency import form_key
from scorekeeper.exchange.importing import AlreadyImported
from scorekeeper.exchange.steps import DOCUMENT_PAGES
from scorekeeper.exchange.uploads import Upload

from ..access import ClubVisit, club_url, club_view
from ..club_file import club_json, earlier_import, read_club, store_club


@club_view("GET")
def export(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    name = f"{slugify(visit.club.name) or 'club'}.json"
    content = club_json(visit.club, with_payment_details=visit.is_keeper)
    return download(content, "application/json", name)


def import_club(request: HttpRequest, upload: Upload, document: object) -> HttpResponse:
    file = read_club(document, uploaded=True)
    if confirm := request.POST.get("confirm"):
        with suppress(AlreadyImported):
            club = store_club(file, form_key(request), again=confirm == "again")
            return see_other(club_url(club.keeper_link))
    earlier = earlier_import(file)
    known = (each for each in ClubVisit.remembered(request) if each.club in earlier)
    context = {"file": file, "is_repeat": bool(earlier), "earlier": next(known, None)}
    return render(request, "clubs/import.html", context | {"carried": upload.carried})


DOCUMENT_PAGES["club"] = import_club
