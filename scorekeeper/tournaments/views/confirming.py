"""Shows the organiser what a correction would change, before it is stored."""

from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import see_other
from scorekeeper.common.idempotency import digest
from scorekeeper.common.models import locked

from ..access import TournamentVisit
from ..screens.changes import changes_between
from ..state import read_state

OWN_FIELDS = ("csrfmiddlewaretoken", "agreed")


def after_preview(
    request: HttpRequest,
    visit: TournamentVisit,
    write: Callable[[], object],
    onwards: str,
    *,
    always: bool = True,
    note: str = "",
    warning: str = "",
) -> HttpResponse:
    """Carries out `write`, and takes it back unless the organiser has agreed to what it does.

    Without `always`, only something that would be set aside needs their consent.
    """
    with locked(visit.tournament) as tournament:
        before = read_state(tournament)
        write()
        tournament.refresh_from_db()
        changes = changes_between(tournament, before, read_state(tournament))
        if warning and tournament.version != before.version:
            changes.warnings.append(warning)
        # The details move with every hand in the room, so the consent is to the warnings alone.
        consent = digest(changes.warnings)
        asks = changes.warnings or (always and changes.details)
        if not asks or request.POST.get("agreed") == consent:
            return see_other(onwards)
        transaction.set_rollback(True)
    fields = [(n, v) for n, values in request.POST.lists() if n not in OWN_FIELDS for v in values]
    context = {"changes": changes, "consent": consent, "fields": fields, "note": note}
    return visit.page(request, "confirm", onwards=onwards, **context)
