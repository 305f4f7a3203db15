"""Importing any file: upload, any questions, the preview, and storing."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from scorekeeper.common.browsers import browser_of
from scorekeeper.common.errors import Refused
from scorekeeper.common.http import XLSX, creates, download, see_other
from scorekeeper.common.idempotency import form_key
from scorekeeper.common.keyrings import Opened
from scorekeeper.common.times import zone_of
from scorekeeper.play.access import SessionVisit, session_url
from scorekeeper.play.models import Session
from scorekeeper.play.session_data import SessionData

from ..examples import examples
from ..files import Content, OtherDocument
from ..forms import GridForm
from ..grid import Grid, GridError
from ..grid_sessions import sessions_of
from ..importing import AlreadyImported, Import, OnDuplicate
from ..preview import ScorePreview
from ..steps import DOCUMENT_PAGES, UploadStep

CONFIRMATIONS: dict[str, OnDuplicate] = {"import": "refuse", "new": "skip", "again": "again"}


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "exchange/upload.html", {"examples": examples})
    with timezone.override(zone_of(request)):
        return Step(request).take()


def to_import_page(request: HttpRequest) -> HttpResponse:
    """A file that is posted here goes along."""
    return redirect("exchange:import", preserve_request=True)


@require_safe
def template(request: HttpRequest) -> HttpResponse:
    layout = request.GET.get("layout", "columns")
    if (example := next((each for each in examples() if each.layout == layout), None)) is None:
        raise Http404
    return download(example.as_xlsx(), XLSX, f"scorekeeper-{example.layout}.xlsx")


class Step(UploadStep):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        action = request.POST.get("action", "") if self.upload.was_previewed else ""
        self.on_duplicate = CONFIRMATIONS.get(action)

    def render(self, name: str, status: int, context: dict[str, Any]) -> HttpResponse:
        context["carried"]["time_zone"] = timezone.get_current_timezone_name()
        return render(self.request, f"exchange/{name}.html", context, status=status)

    def answer(self, content: Content) -> HttpResponse:
        if isinstance(content, OtherDocument):
            return DOCUMENT_PAGES[content.kind](self.request, self.upload, content.document)
        if not isinstance(content, Grid):
            return self._finish([content], self.on_duplicate)
        if content.holds_results:
            return self.page("results", grid=content, glance=ScorePreview.of_grid(content))
        return self._grid(content)

    def _grid(self, grid: Grid) -> HttpResponse:
        form = GridForm(self.request.POST if "variant" in self.request.POST else None, grid)
        if form.is_valid():
            try:
                session_data = sessions_of(grid, form.choices(as_filled_in=True))
            except Refused as refusal:
                if refusal.field == "started_at":
                    refusal = Refused(refusal.code, _("Check the year of this date."), "date")
                form.refuse(refusal)
            except GridError as error:
                form.add_error(None, error.message)
            else:
                return self._finish(session_data, self.on_duplicate, grid=grid, form=form)
        session_data = sessions_of(grid, form.choices(as_filled_in=False))
        return self._finish(session_data, None, 422 if form.errors else 200, grid=grid, form=form)

    def _finish(
        self,
        session_data: Sequence[SessionData],
        on_duplicate: OnDuplicate | None,
        status: int = 200,
        **more: Any,
    ) -> HttpResponse:
        """Stores the sessions if the user has confirmed. Otherwise shows their preview."""
        job = Import(session_data, form_key(self.request) if on_duplicate else "")
        if on_duplicate:
            try:
                return self._stored(job.store(on_duplicate))
            except AlreadyImported:
                status = 409
        first, earlier = job.candidates[0], job.earlier()
        glance = ScorePreview.of(list(first.totals), [row.payouts for row in first.rows])
        return self.page(
            "preview",
            status,
            first=first,
            glance=ScorePreview.of_grid(more["grid"]) if len(session_data) > 1 else glance,
            evenings=list(zip(job.candidates, earlier.times, strict=True)),
            earlier=earlier,
            was_reread=not self.upload.was_previewed,
            **more,
        )

    def _stored(self, sessions: Sequence[Session]) -> HttpResponse:
        if len(sessions) == 1:
            return see_other(session_url(sessions[0].keeper_link))
        request = self.request
        links = [(s, request.build_absolute_uri(session_url(s.keeper_link))) for s in sessions]
        opened = [Opened(SessionVisit.listed_as, each.pk, each.keeper_link) for each in sessions]
        is_listed = browser_of(request).store(opened)
        return render(request, "exchange/imported.html", {"links": links, "is_listed": is_listed})
