"""Why a write was not carried out. Nothing is stored when one of these is raised."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from .models import Hand


class Refused(Exception):
    """`code` is for programs, `message` for people, and `field` says where to show it."""

    def __init__(self, code: str, message: str, field: str = "", row: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.row = row


class Stale(Refused):
    """The thing being changed has changed since the writer last saw it."""

    def __init__(self) -> None:
        message = _(
            "Somebody changed this while you were looking at it. Check it, then try again to "
            "replace their change."
        )
        super().__init__("stale", message)


class EnteredMeanwhile(Refused):
    """Others have entered `hands` that the writer has not seen; theirs may be the same one."""

    def __init__(self, hands: list["Hand"]) -> None:
        super().__init__("entered_meanwhile", _("Another phone has just entered a hand."))
        self.hands = hands


class KeyReused(Refused):
    def __init__(self) -> None:
        super().__init__("key_reused", _("This key was already used for a different request."))


class Missing(Refused):
    """The hand, cost, payment or session is not there, or no longer."""

    def __init__(self) -> None:
        super().__init__("missing", _("That has been removed."))
