"""People arriving, leaving, changing seats and being renamed. No past hand changes."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.names import clean_names, fold
from scorekeeper.scoring.seating import check_seated, check_seats, dealer_after_moves

from .. import limits
from ..models import Player, Session
from ..wording.faults import rule_errors_in_words
from .changes import Saved, Snapshot, Topic, change


def clean_players(names: Sequence[str], field: str = "players") -> list[str]:
    if len(names) > limits.PLAYERS:
        message = _("A session holds at most %(most)d people.") % {"most": limits.PLAYERS}
        raise Refused("too_many_players", message, field)
    return clean_names(names, field)


def _read(session: Session, uid: str) -> Snapshot:
    names = {player.key: player.name for player in session.players.all()}
    return {"seats": session.seats, "dealer": session.dealer, "names": names}


def _write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
    assert before is not None and after is not None
    # Nobody is ever deleted: hands and history may still name them.
    after["names"] = before["names"] | after["names"]
    clean_players(list(after["names"].values()))
    for key, name in after["names"].items():
        if name != before["names"].get(key):
            Player.objects.update_or_create(
                session=session, number=int(key[1:]), defaults={"name": name}
            )
    check_seats(session.game, after["seats"])
    session.seats, session.dealer = after["seats"], after["dealer"]
    if session.announced and before["seats"] != after["seats"]:
        session.announced = {
            key: value for key, value in session.announced.items() if key not in ("dealer", "out")
        }


SEATING = Topic("table", _read, _write)


def arrange_table(
    session: Session,
    seats: Sequence[str],
    guard: Guard = UNGUARDED,
    *,
    renames: Mapping[str, str] | None = None,
    dealer: str | None = None,
) -> Saved:
    """Seat these people, by name, in this order. A name that is new here adds a player.

    `renames` maps players' keys to new names and is applied first. `dealer` is a name.
    """

    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        assert before is not None
        known = {key: (renames or {}).get(key, name) for key, name in before["names"].items()}
        names = dict(zip(known, clean_players(list(known.values())), strict=True))
        keys = {fold(name): key for key, name in names.items()}
        seated = []
        for name in clean_players(seats):
            key = keys.setdefault(fold(name), f"p{len(names)}")
            names.setdefault(key, name)
            seated.append(key)
        with rule_errors_in_words(names):
            check_seats(session.game, seated)
            due = dealer_after_moves(seated, session.seats, session.dealer)
            if dealer is not None:
                due = keys.get(fold(dealer), dealer)
                check_seated("dealer", due, seated)
        return {"seats": seated, "dealer": due, "names": names}

    return change(session, SEATING, decide, guard)
