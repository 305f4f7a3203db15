"""An uploaded file, and the user's answers about how to read it.

The server keeps nothing between the steps: each page carries both.
"""

import base64
import json
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import digest

from .answers import TYPED, VALUES, is_answer
from .grid import MAX_FILE_BYTES

MOST_ANSWERS = 2_000
CONTROLS = (
    "row_at",
    "row_is",
    "cell_at",
    "cell_is",
    "take_back",
    "for_all",
    "action",
    "csrfmiddlewaretoken",
)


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

    @property
    def was_previewed(self) -> bool:
        """False if the user changed an answer and confirmed without seeing the new preview."""
        return self._post.get("shown", self._digest) == self._digest

    @property
    def _digest(self) -> str:
        return digest(self.answers)[:16]

    def places_not_in(self, taken: Iterable[str]) -> list[str]:
        """The rows and cells that the user has just typed, and that no answer was taken for."""
        keys = filter(None, (_typed_key(self._post, option) for option in ("row", "cell")))
        known = set(map(str.casefold, taken))
        return [key.partition(":")[2] for key in keys if key.casefold() not in known]

    @property
    def other_fields(self) -> dict[str, str]:
        """What was filled in on a preview, for a page of questions to hand back to the next."""
        return {
            name: value
            for name, value in self._post.dict().items()
            if name.partition(":")[0] not in (*VALUES, *TYPED, *CONTROLS)
        }

    @property
    def carried(self) -> dict[str, str]:
        """The hidden fields that take the file and the answers to the next request."""
        return {
            "content": base64.urlsafe_b64encode(self.data or b"").decode(),
            "answers": json.dumps(self.answers),
            "shown": self._digest,
        }


def _typed_key(post: QueryDict, option: str) -> str:
    worksheet, mark, place = post.get(f"{option}_at", "").strip().rpartition("!")
    return place and f"{option}:{worksheet}{mark}{place.replace(' ', '')}"


def _answers_in(post: QueryDict) -> dict[str, str]:
    """Those that the page carried, and then the new ones. An empty one was taken back."""
    answers = {}
    with suppress(ValueError, AttributeError, RecursionError):
        carried = json.loads(post.get("answers", "{}")).items()
        answers = {k: v for k, v in carried if isinstance(v, str) and (not v or is_answer(k, v))}
    said = [(unquote(name), value) for name, values in post.lists() for value in values]
    # The controls for any row or cell have one field for the place, and one for the answer.
    for option in ("row", "cell"):
        if key := _typed_key(post, option):
            said.append((key, post.get(f"{option}_is", "")))
    said = [(key, value if key == "sheet" else value.strip()) for key, value in said]
    new = {key: value for key, value in said if value and is_answer(key, value)}
    if taken_back := post.get("take_back"):
        new[unquote(taken_back)] = ""
    # A role means something else in another layout, and a place in another worksheet.
    for setting, outdated in (("layout", ("column:",)), ("sheet", ("row:", "cell:", "column:"))):
        if setting in new:
            answers = {k: v for k, v in answers.items() if not k.startswith(outdated)}
    replaced = set(map(str.casefold, new))
    kept = [(key, value) for key, value in answers.items() if key.casefold() not in replaced]
    return dict([*kept, *new.items()][-MOST_ANSWERS:])
