"""People arriving, leaving, changing seats and being renamed. No past hand changes."""

from collections.abc import Mapping, Sequence

from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.names import (
    clean_names,
    clean_text,
    fold,
    told_apart,
    without_accents,
)
from scorekeeper.common.sentences import say
from scorekeeper.common.short_names import WHOLE_LENGTH
from scorekeeper.scoring.seating import DUMMIES, check_seated, check_seats, dealer_after_moves

from .. import limits
from ..models import Player, Session
from ..roster import Roster
from ..wording.faults import rule_errors_in_words
from .changes import Saved, Snapshot, Topic, change
from .undo.seat_moves import in_old_places


def clean_players(names: Sequence[str], field: str = "players") -> list[str]:
    if len(names) > limits.PLAYERS:
        message = say("too_many_people") % {"most": limits.PLAYERS}
        raise Refused("too_many_players", message, field)
    return clean_names(names, field)


def clean_short_name(text: str, others: Mapping[str, str], field: str = "short_name") -> str:
    """`others` maps each label that is in use to the name of the person who has it."""
    short = clean_text(text, WHOLE_LENGTH, field)
    for label, name in others.items():
        if short and without_accents(label) == without_accents(short):
            message = say("short_name_taken")
            raise Refused("short_name_taken", message % {"short": short, "name": name}, field)
    return short


def clean_short_names(chosen: Mapping[str, str]) -> dict[str, str]:
    """Short names by name, all different. Blank ones are left out."""
    owners: dict[str, str] = {}
    for name, text in chosen.items():
        if short := clean_short_name(text, owners | {d: d for d in DUMMIES}, "short_names"):
            owners[short] = name
    return {name: short for short, name in owners.items()}


def free_short_names(names: Sequence[str], usual: Mapping[str, str]) -> dict[str, str]:
    """Those of the `usual` short names, by folded name, that stand for nobody else here."""
    taken, free = set(map(without_accents, names)), {}
    for name in names:
        if (short := usual.get(fold(name))) and without_accents(short) not in taken:
            taken.add(without_accents(short))
            free[name] = short
    return free


def last_dealer(session: Session) -> str | None:
    """Who last passed the deal on. A void hand does not."""
    dealt = session.hands.filter(moved_deal=True).order_by("-position")
    return dealt.values_list("dealer", flat=True).first()


def seats_after_return(session: Session, seats: Sequence[str], key: str) -> list[str]:
    """`seats`, with somebody who had left back in their old place."""
    imported = session.hands.filter(added_in=0).order_by("position").values_list("seats", flat=True)
    changes = session.changes.filter(topic=SEATING.name).order_by("version")
    earlier = [*imported, *(old["seats"] for old in changes.values_list("before", flat=True))]
    # Follows every seating in turn, as if those who left had kept their chairs.
    chairs = [player.key for player in session.players.all()]
    previous: Sequence[str] = []
    for seating in [*earlier, session.seats]:
        if set(seating) == set(previous):
            sitting = iter(seating)
            chairs = [next(sitting) if chair in seating else chair for chair in chairs]
        else:
            chairs = in_old_places(seating, chairs, chairs)
        previous = seating
    return in_old_places(seats, [key], chairs)


def _read(session: Session, uid: str) -> Snapshot:
    players = session.players.all()
    return {
        "seats": session.seats,
        "dealer": session.dealer,
        "names": {player.key: player.name for player in players},
        "short_names": {player.key: player.short_name for player in players},
    }


def _with_everybody(wanted: Mapping[str, str], now: Mapping[str, str]) -> dict[str, str]:
    """Nobody is ever deleted, since the history may name them.

    So somebody whose arrival was undone stays, with a number if their name is wanted back.
    """
    names = {**now, **wanted}
    for key in now:
        if key not in wanted and fold(now[key]) in map(fold, wanted.values()):
            (names[key],) = told_apart([now[key]], names.values())
    return names


def _write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
    assert before is not None and after is not None
    names = after["names"] = _with_everybody(after["names"], before["names"])
    chosen = before["short_names"] | after.get("short_names", {})  # older snapshots have none
    shorts = after["short_names"] = {key: chosen.get(key, "") for key in names}
    clean_players(list(names.values()))
    clean_short_names({names[key]: short for key, short in shorts.items()})
    for key, name in names.items():
        if (name, shorts[key]) != (before["names"].get(key), before["short_names"].get(key)):
            Player.objects.update_or_create(
                session=session,
                number=int(key[1:]),
                defaults={"name": name, "short_name": shorts[key]},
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
            due = dealer_after_moves(seated, session.seats, session.dealer, last_dealer(session))
            if dealer is not None:
                due = keys.get(fold(dealer), dealer)
                check_seated("dealer", due, seated)
        return before | {"seats": seated, "dealer": due, "names": names}

    return change(session, SEATING, decide, guard)


def choose_short_name(session: Session, key: str, text: str, guard: Guard = UNGUARDED) -> Saved:
    """A blank goes back to the automatic one."""

    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        assert before is not None
        others = [person for person in Roster(session).people if person.key != key]
        labels = {label: p.name for p in others for label in (p.name, p.short)}
        short = clean_short_name(text, labels)
        return before | {"short_names": before["short_names"] | {key: short}}

    return change(session, SEATING, decide, guard)
