"""Why a write was not carried out. Nothing is stored when one of these is raised."""

from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from .sentences import say_lazily

Thing = TypeVar("Thing")


class Refused(Exception):
    """`code` is for programs, `message` for people, and `field` says where to show it."""

    status = 422

    def __init__(self, code: str, message: str, field: str = "", row: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.row = row


class FixedRefusal(Refused):
    """A subclass sets the `code` and the `text`, which are always the same."""

    text: object  # lazily translated

    def __init__(self) -> None:
        super().__init__(self.code, str(self.text))


class Stale(FixedRefusal):
    """The thing being changed has changed since the writer last saw it."""

    status, code = 409, "stale"
    text = say_lazily("stale")


class KeyReused(FixedRefusal):
    status, code = 409, "key_reused"
    text = _("This key was already used for a different request.")


class Missing(FixedRefusal):
    """What was asked for is not there, or no longer."""

    status, code = 410, "missing"
    text = say_lazily("removed")


def or_missing(found: Thing | None) -> Thing:
    if found is None:
        raise Missing
    return found
