"""How a pasted list was read, for people to check before it is stored."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple, Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from .name_lists import Doubt, Line

DOUBTS = {
    Doubt.NOT_A_NAME: _("Left out: it does not look like a name."),
    Doubt.NOTE: _("The remark is left out."),
    Doubt.SENDER: _("This is who sent the message."),
    Doubt.MESSAGE: _("This is what the message says, and not who sent it."),
    Doubt.COMMA: _("One person or two? Remove the comma, or give each a line."),
    Doubt.SEVERAL: _("This line names more than one."),
    Doubt.ODD: _("Is this a name?"),
    Doubt.TWICE: _("This is on the list twice."),
}


def remark_on(line: Line) -> str:
    return str(DOUBTS[line.doubt]) if line.doubt else ""


class PreviewRow(NamedTuple):
    """One entry as it would be stored, or none if `name` is blank."""

    name: str
    remark: str = ""
    pasted: str = ""


@dataclass(frozen=True)
class ListPreview:
    """common/list_preview.html shows it."""

    summary: str
    rows: list[PreviewRow]

    @classmethod
    def of_people(cls, lines: list[Line]) -> Self:
        count = sum(len(line.names) for line in lines)
        rows = [
            PreviewRow(name, remark_on(line), line.text)
            for line in lines
            for name in line.names or [""]
        ]
        return cls(ngettext("%(count)d person", "%(count)d people", count) % {"count": count}, rows)

    @property
    def digest(self) -> str:
        return sha256(repr([row.name for row in self.rows if row.name]).encode()).hexdigest()

    @property
    def doubtful(self) -> list[PreviewRow]:
        return [row for row in self.rows if row.remark]
