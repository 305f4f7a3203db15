"""The base class for one request of an import. It shows questions, an error or the next page."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import Refused

from .examples import examples
from .files import UNREADABLE, Content, in_words, read_file
from .grid import Answers, GridError, Report, Unanswered
from .sheet_view import SheetView
from .uploads import Upload

# For each kind of `OtherDocument`, the page that previews and stores it. Its app adds it here.
DOCUMENT_PAGES: dict[str, Callable[[HttpRequest, Upload, object], HttpResponse]] = {}


class UploadStep(ABC):
    def __init__(self, request: HttpRequest, remembered: Answers | None = None) -> None:
        self.request = request
        self.upload = Upload(request)
        self.report = Report(self.upload.answers, remembered)

    @abstractmethod
    def answer(self, content: Content) -> HttpResponse:
        """Previews or stores what the file holds."""

    @abstractmethod
    def render(self, name: str, status: int, context: dict[str, Any]) -> HttpResponse:
        """Renders one of this import's pages. Every import has "upload" and "question"."""

    def take(self) -> HttpResponse:
        upload, report = self.upload, self.report
        try:
            data = upload.require_data()
            return self.answer(read_file(data, name=upload.name, report=report, needs_year=True))
        except Unanswered:
            return self.page("question")
        except UNREADABLE as failure:
            can_be_answered = report.blocks or report.taken or report.worksheets[1:]
            return self.page("question" if can_be_answered else "upload", 422, failure)

    def page(
        self,
        name: str,
        status: int = 200,
        failure: GridError | Refused | None = None,
        **context: Any,
    ) -> HttpResponse:
        others = self.upload.other_fields if name == "question" else {}
        context |= {
            "carried": others | self.upload.carried,
            "unknown_places": self.upload.places_not_in(self.report.taken),
            "sheet": SheetView(self.report),
            "examples": examples,
            "error": failure and in_words(failure),
        }
        return self.render(name, status, context)
