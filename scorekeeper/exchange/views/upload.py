"""Importing a file: upload, any questions, the preview, and storing.

The server keeps nothing between the steps. Each page carries the file and the answers so far.
"""

import base64
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import creates, see_other
from scorekeeper.common.idempotency import form_key
from scorekeeper.common.remembered import keep_links, remembered_links
from scorekeeper.common.times import zone_of
from scorekeeper.play.access import SessionVisit, session_url
from scorekeeper.play.evening import Evening
from scorekeeper.play.models import Session

from ..files import UNREADABLE, ClubDocument, in_words, read_file
from ..forms import GridForm
from ..grid import MAX_FILE_BYTES, Grid, GridError
from ..grid.records import Numbers
from ..grid_evenings import evenings_of
from ..importing import AlreadyImported, Import, Repeats

NUMBERS: dict[str, Numbers] = {"payouts": "payouts", "totals": "totals"}
CONFIRMATIONS: dict[str, Repeats] = {"import": "refuse", "new": "skip", "again": "again"}
QUESTIONS = ("ambiguous_numbers", "ambiguous_sheet")
SHOWN_ROWS = 5


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "exchange/upload.html")
    with timezone.override(zone_of(request)):
        step = Step(request)
        try:
            return step.answer()
        except UNREADABLE as failure:
            if failure.code in QUESTIONS:
                return step.page("question", question=failure)
            return step.page("upload", 422, error=in_words(failure))


class Step:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.numbers = NUMBERS.get(request.POST.get("numbers", ""))
        self.sheet = request.POST.get("sheet") or None
        self.repeats = CONFIRMATIONS.get(request.POST.get("action", ""))
        self.data: bytes | None = None
        self.name = ""
        if file := request.FILES.get("file"):
            self.data, self.name = file.read(MAX_FILE_BYTES + 1), file.name or ""
        elif carried := request.POST.get("content"):
            with suppress(ValueError):
                self.data = base64.urlsafe_b64decode(carried)

    def page(self, name: str, status: int = 200, **context: Any) -> HttpResponse:
        carried = {
            "content": base64.urlsafe_b64encode(self.data or b"").decode(),
            "numbers": self.numbers,
            "sheet": self.sheet,
            "time_zone": timezone.get_current_timezone_name(),
        }
        context["carried"] = {field: value for field, value in carried.items() if value}
        return render(self.request, f"exchange/{name}.html", context, status=status)

    def answer(self) -> HttpResponse:
        if self.data is None:
            raise Refused("no_file", _("Choose a file."))
        content = read_file(self.data, name=self.name, numbers=self.numbers, sheet=self.sheet)
        if isinstance(content, ClubDocument):
            return self.page("upload", is_club=True)
        if isinstance(content, Grid):
            return self._grid(content)
        return self._finish([content], self.repeats)

    def _grid(self, grid: Grid) -> HttpResponse:
        form = GridForm(self.request.POST if "variant" in self.request.POST else None, grid)
        if form.is_valid():
            try:
                evenings = evenings_of(grid, form.choices(as_filled_in=True))
            except Refused as refusal:
                if refusal.field == "started_at":
                    refusal = Refused(refusal.code, _("Check the year of this date."), "date")
                form.refuse(refusal)
            except GridError as error:
                form.add_error(None, error.message)
            else:
                return self._finish(evenings, self.repeats, grid=grid, form=form)
        evenings = evenings_of(grid, form.choices(as_filled_in=False))
        return self._finish(evenings, None, 422 if form.errors else 200, grid=grid, form=form)

    def _finish(
        self, evenings: Sequence[Evening], repeats: Repeats | None, status: int = 200, **more: Any
    ) -> HttpResponse:
        """Store the evenings if that was confirmed, or else show them."""
        job = Import(evenings, form_key(self.request) if repeats else "")
        if repeats:
            try:
                return self._stored(job.store(repeats))
            except AlreadyImported:
                status = 409
        first, earlier = job.candidates[0], job.earlier()
        shown = first.rows[:SHOWN_ROWS]
        return self.page(
            "preview",
            status,
            first=first,
            players=[
                (name, [row.payouts.get(name) for row in shown], total)
                for name, total in first.totals.items()
            ],
            shown=shown,
            evenings=list(zip(job.candidates, earlier.times, strict=True)),
            earlier=earlier,
            **more,
        )

    def _stored(self, sessions: Sequence[Session]) -> HttpResponse:
        if len(sessions) == 1:
            return see_other(session_url(sessions[0].keeper_link))
        request = self.request
        links = [(s, request.build_absolute_uri(session_url(s.keeper_link))) for s in sessions]
        response = render(request, "exchange/imported.html", {"links": links})
        # Last in the list, so that old evenings never push out what this phone already knows.
        known = remembered_links(request, SessionVisit.cookie)
        new = [session.keeper_link for session in reversed(sessions)]
        keep_links(request, response, SessionVisit.cookie, known + new)
        return response
