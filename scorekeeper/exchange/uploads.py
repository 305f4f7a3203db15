"""An uploaded file, and the user's answers about how to read it.

The server keeps nothing between the steps: each page carries both.
"""

import base64
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any, get_args

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import whole_number
from scorekeeper.common.idempotency import digest

from .files import Content, read_file
from .grid import MAX_FILE_BYTES, Answers, Grid, GridError
from .grid.dates import YEARS
from .grid.records import Layout, Numbers, ParseReport, Role, Zeros
from .grid_sessions import require_year
from .preview import Controls

QUESTIONS = {
    f"ambiguous_{topic}": topic for topic in ("numbers", "sheet", "layout", "score", "year")
}


class Upload:
    def __init__(self, request: HttpRequest) -> None:
        self._post = request.POST
        self.answers = _answers_in(request.POST)
        self.data: bytes | None = None
        self.name = ""
        if file := request.FILES.get("file"):
            self.data, self.name = file.read(MAX_FILE_BYTES + 1), file.name or ""
        elif carried := request.POST.get("content"):
            with suppress(ValueError):
                self.data = base64.urlsafe_b64decode(carried)

    def require_data(self) -> bytes:
        if self.data is None:
            raise Refused("no_file", _("Choose a file."))
        return self.data

    def read(self) -> Content:
        content = read_file(self.require_data(), name=self.name, answers=self.answers)
        if isinstance(content, Grid):
            require_year(content)
        return content

    @property
    def was_previewed(self) -> bool:
        """False if the user changed an answer and confirmed without seeing the new preview."""
        return self._post.get("shown", self._digest) == self._digest

    @property
    def _digest(self) -> str:
        return digest(asdict(self.answers))[:16]

    def context(
        self, report: ParseReport | None, failure: GridError | Refused | None = None
    ) -> dict[str, Any]:
        """The context of the templates in exchange/parts/."""
        said = {name: value for name, value in vars(self.answers).items() if name != "roles"}
        return {
            "carried": {
                **{name: str(value) for name, value in said.items() if value},
                "content": base64.urlsafe_b64encode(self.data or b"").decode(),
                "shown": self._digest,
                "columns_of": _view_of(self._post),
            },
            "question": QUESTIONS.get(failure.code, "") if failure else "",
            "controls": report and Controls(report, self.answers),
        }


def can_be_answered(failure: GridError | Refused, report: ParseReport | None) -> bool:
    """Whether reading the same file in another way could help."""
    if report is None:
        return False
    return failure.code in QUESTIONS or bool(report.columns or report.worksheets[1:])


def _view_of(post: Mapping[str, Any]) -> str:
    return digest(post.get("layout", ""), post.get("sheet", ""))[:16]


def _answers_in(post: QueryDict) -> Answers:
    def one_of(options: object, value: str | None) -> Any:
        return value if value in get_args(options) else None

    roles: dict[str, Role] = {}
    # Column roles are dropped when the user picks another layout or worksheet.
    if post.get("columns_of", _view_of(post)) == _view_of(post):
        for said in post.getlist("column"):
            role, _colon, key = said.partition(":")
            if known := one_of(Role, role):
                roles[key] = known
    year = whole_number(post.get("year"))
    return Answers(
        numbers=one_of(Numbers, post.get("numbers")),
        sheet=post.get("sheet") or None,
        layout=one_of(Layout, post.get("layout")),
        year=year if year is not None and year in YEARS else None,
        zeros=one_of(Zeros, post.get("zeros")),
        roles=roles,
    )
