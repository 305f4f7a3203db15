"""Creates a club for people who have already played some sessions together."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scorekeeper.common.idempotency import digest
from scorekeeper.common.names import fold
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster

from .. import limits
from ..models import Club, Seat
from .clubs import Defaults, found_club
from .evenings import add_evening, was_imported
from .households import join_households
from .members import add_members


def club_name_for(session: Session) -> str:
    first = Roster(session)[session.seats[0]].name
    name = session.title or _("%(name)s and friends") % {"name": first}
    return name[: limits.CLUB_NAME_LENGTH]


def found_from(latest: Session, others: Sequence[Session], key: str) -> Club:
    """Creates a club with the settings of `latest`. Every player of any session is a member."""
    sessions = sorted([latest, *others], key=lambda session: session.pk)
    names = {
        fold(person.name): person.name
        for session in sessions
        for person in Roster(session).columns
        if not person.is_dummy
    }

    def fill(club: Club) -> None:
        add_members(club, list(names.values()))
        for session in sessions:
            is_settled = session.stake_cents is not None and was_imported(session)
            add_evening(club, session, settled=is_settled)
        members = dict(Seat.objects.filter(evening__session=latest).values_list("player", "member"))
        for home in latest.households:
            ids = [members[key] for key in home if key in members]
            for other in ids[1:]:
                join_households(club, ids[0], other)

    rules = latest.rule_sets[latest.rule_set]
    defaults = Defaults(
        club_name_for(latest),
        latest.variant,
        rules,
        latest.terms,
        latest.time_zone,
        kitty=latest.kitty,
    )
    return found_club(defaults, key and digest(key, latest.keeper_link), fill)
