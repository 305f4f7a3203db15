"""Which player a phone belongs to. It is stored only in the phone's cookies."""

import re
from urllib.parse import quote, unquote

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import set_lasting_cookie
from scorekeeper.common.names import fold

from ..roster import Person, Roster

NOBODY = "none"
COOKIES = ("me", "my_name")
MOST_CHOICES = 40
CHOICE = re.compile(r"(\d+-\d+):(\w+)", re.ASCII)


def _choices(request: HttpRequest) -> dict[str, str]:
    return dict(CHOICE.findall(request.COOKIES.get("me", "")))


def my_name(request: HttpRequest) -> str:
    """The name that was chosen last, folded."""
    return fold(unquote(request.COOKIES.get("my_name", "")))


def remember_name(request: HttpRequest, response: HttpResponse, name: str) -> None:
    set_lasting_cookie(request, response, "my_name", quote(name))


def my_player(request: HttpRequest, roster: Roster) -> Person | None:
    """The player chosen for this session, or else one with the name that was chosen last."""
    if key := _choices(request).get(roster.session.storage_name):
        return roster.player(key)
    name = my_name(request)
    return next((person for person in roster.people if fold(person.name) == name), None)


def remember_player(
    request: HttpRequest, response: HttpResponse, roster: Roster, person: Person | None
) -> None:
    session = roster.session.storage_name
    others = [f"{name}:{key}" for name, key in _choices(request).items() if name != session]
    latest = f"{session}:{person.key if person else NOBODY}"
    set_lasting_cookie(request, response, "me", ".".join([latest, *others][:MOST_CHOICES]))
    if person and not roster.session.is_sample:  # its names are nobody's
        remember_name(request, response, person.name)
