"""A club's import: upload, any questions, the preview, and storing in steps."""

import time
from typing import Any

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import creates, see_other, whole_number
from scorekeeper.exchange.examples import examples
from scorekeeper.exchange.files import UNREADABLE, Content
from scorekeeper.exchange.grid import Grid
from scorekeeper.exchange.preview import ScorePreview
from scorekeeper.exchange.steps import UploadStep
from scorekeeper.exchange.views.upload import to_import_page

from ..access import ClubVisit, club_view, clubs_only
from ..results.refresh import refreshed
from ..services.import_answers import remembered_answers
from .forms import DecisionsForm, GameForm
from .spreadsheet import Names, Spreadsheet
from .storing import Job

STEP_SECONDS = 2.0  # how long one request stores, before it shows the progress


@creates
@club_view("GET", "POST", keeper=True)
@clubs_only
def import_spreadsheet(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if request.method != "POST":
        return visit.page(request, "spreadsheet_import/upload", examples=examples)
    return Step(request, visit).take()


class Step(UploadStep):
    def __init__(self, request: HttpRequest, visit: ClubVisit) -> None:
        super().__init__(request, remembered_answers(visit.club))
        self.visit = visit

    def render(self, name: str, status: int, context: dict[str, Any]) -> HttpResponse:
        return self.visit.page(self.request, f"spreadsheet_import/{name}", status, **context)

    def answer(self, grid: Content) -> HttpResponse:
        if not isinstance(grid, Grid):
            return to_import_page(self.request)
        spreadsheet, post = Spreadsheet(grid, self.visit.club), self.request.POST
        # Ignore a form that came from the import outside the club, which has other defaults.
        data = post if "variant" in post and "handed_over" not in post else None
        form, decisions = GameForm(data, spreadsheet), DecisionsForm(data)
        job = Job(spreadsheet, decisions.ask_who(Names(spreadsheet)), form.choices)
        decisions.ask_about(job.differences)
        is_confirmed, failure = post.get("action") == "import", None
        was_seen = self.upload.was_previewed and decisions.was_seen and not form.is_fresh
        try:
            if "all" not in post:
                job.check()
            if is_confirmed and was_seen and not decisions.open and form.is_valid():
                return self._store(job)
        except UNREADABLE as refusal:
            failure = refusal
        context: dict[str, Any] = {"glance": ScorePreview.of_grid(grid), "grid": grid, "job": job}
        context |= {"form": form, "decisions": decisions, "was_seen": was_seen}
        return self.page("preview", 422 if failure or form.errors else 200, failure, **context)

    def _store(self, job: Job) -> HttpResponse:
        left = len(job.due)
        everything = max(left, whole_number(self.request.POST.get("all")) or 0)
        deadline = time.monotonic() + STEP_SECONDS
        for _stored in job.run(self.report.to_remember):
            left -= 1
            if left and time.monotonic() > deadline:
                break
        # Refresh in this slow request, so that the club's next page does not have to.
        refreshed(job.club)
        if not left:
            return see_other(f"{self.visit.url}?period=all")
        again = self.request.POST.copy()
        again["all"] = str(everything)
        fields = [(name, value) for name, values in again.lists() for value in values]
        return self.page("progress", fields=fields, done=everything - left, all=everything)
