"""The base class for one request of an import. It shows a question, an error or the next page."""

from abc import ABC, abstractmethod
from typing import Any

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import Refused

from .examples import examples
from .files import UNREADABLE, in_words
from .grid import GridError
from .grid.records import ParseReport
from .uploads import QUESTIONS, Upload, can_be_answered


class UploadStep(ABC):
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.upload = Upload(request)
        self.report: ParseReport | None = None

    @abstractmethod
    def answer(self) -> HttpResponse:
        """Read the file, and preview or store it."""

    @abstractmethod
    def render(self, name: str, status: int, context: dict[str, Any]) -> HttpResponse:
        """Renders one of this import's pages. Every import has "upload" and "question"."""

    def take(self) -> HttpResponse:
        try:
            return self.answer()
        except UNREADABLE as failure:
            if isinstance(failure, GridError):
                self.report = failure.report or self.report
            name = "question" if can_be_answered(failure, self.report) else "upload"
            return self.page(name, 200 if failure.code in QUESTIONS else 422, failure)

    def page(
        self,
        name: str,
        status: int = 200,
        failure: GridError | Refused | None = None,
        **context: Any,
    ) -> HttpResponse:
        context |= self.upload.context(self.report, failure)
        context |= {"examples": examples, "error": failure and in_words(failure)}
        return self.render(name, status, context)
