"""Why a write was not carried out. Nothing is stored when one of these is raised."""

from django.utils.translation import gettext as _


class Refused(Exception):
    """`code` is for programs, `message` for people, and `field` says where to show it."""

    status = 422

    def __init__(self, code: str, message: str, field: str = "", row: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.row = row


class Stale(Refused):
    """The thing being changed has changed since the writer last saw it."""

    status = 409

    def __init__(self) -> None:
        message = _(
            "Somebody changed this while you were looking at it. Check it, then try again to "
            "replace their change."
        )
        super().__init__("stale", message)


class KeyReused(Refused):
    status = 409

    def __init__(self) -> None:
        super().__init__("key_reused", _("This key was already used for a different request."))


class Missing(Refused):
    """What was asked for is not there, or no longer."""

    status = 410

    def __init__(self) -> None:
        super().__init__("missing", _("That has been removed."))
