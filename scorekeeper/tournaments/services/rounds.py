"""From one round to the next, and back."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import timedelta
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.models import locked
from scorekeeper.common.rooms import room_of
from scorekeeper.play import services as play
from scorekeeper.play.models import Ending, Session
from scorekeeper.play.services import hosting
from scorekeeper.play.services.late_hands import replace_by
from scorekeeper.play.services.merge.conflicts import duplicate_of
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.play.services.withdrawing import successor_among, withdraw
from scorekeeper.play.session_data import SessionData, Settings

from .. import limits
from ..models import Round, Table, Tournament
from .changes import MovedOn, write
from .draws import (
    draw_next,
    drawn_round,
    drop_draw,
    follow_entrants,
    round_in_play,
    seating_of,
    store_tables,
)
from .seats import leave_table


def _playing(tournament: Tournament) -> Round:
    if (playing := round_in_play(tournament)) is None:
        raise MovedOn
    return playing


def _sessions(played: Round) -> list[Session]:
    return [table.session for table in played.tables.select_related("session") if table.session]


def _has_next(tournament: Tournament) -> bool:
    started = tournament.rounds.exclude(started_at=None).count()
    return not tournament.ended_at and started < tournament.planned_rounds + bool(tournament.final)


def _start(tournament: Tournament, drawn: Round) -> None:
    drawn.started_at, drawn.ending = timezone.now(), tournament.ending
    drawn.length = tournament.length
    drawn.save()
    names = dict(tournament.entrants.values_list("pk", "name"))
    tables = list(drawn.tables.all())
    for table, people in zip(tables, seating_of(tournament)[drawn.number], strict=True):
        title = str(drawn) if drawn.is_final else f"{drawn} · {table}"
        data = SessionData(
            tournament.variant,
            tuple(names[who] for who in people),
            tournament.rules,
            Settings(title, ending=drawn.ending, ending_value=drawn.length),
            time_zone=tournament.time_zone,
            started_at=drawn.started_at,
        )
        table.session = play.store_session(data, host=room_of(tournament))
    Table.objects.bulk_update(tables, ["session"])
    _replace_undone(tournament, drawn, {t.number: t.session for t in tables if t.session})
    tournament.rounds_version += 1


def _replace_undone(tournament: Tournament, started: Round, new: Mapping[int, Session]) -> None:
    undone = tournament.undone_tables.filter(round_number=started.number, session__successor=None)
    for table in undone.select_related("session"):
        if successor := successor_among(new, table.session, table.number):
            replace_by(table.session, successor)


def _set_closed(tournament: Tournament, played: Round, is_closed: bool) -> None:
    played.closed_at = timezone.now() if is_closed else None
    played.save()
    for table in played.tables.select_related("session"):
        if table.session and (is_closed or not table.paper):
            hosting.set_end(table.session, played.closed_at)
    tournament.rounds_version += 1


def _end(tournament: Tournament) -> None:
    drop_draw(tournament)
    if playing := round_in_play(tournament):
        _set_closed(tournament, playing, True)
    # The same moment, by which Undo knows that it was the end that closed this round.
    tournament.ended_at = tournament.ended_at or (playing and playing.closed_at) or timezone.now()
    tournament.rounds_version += 1


end = write(_end)


@write
def draw(tournament: Tournament, chosen: Collection[int] = (), *, by_lot: bool = False) -> None:
    """Draw the next round, or draw it again."""
    if round_in_play(tournament) or not _has_next(tournament):
        raise MovedOn
    if (drawn := drawn_round(tournament)) and drawn.is_final:
        # A tie at the cut stays settled as it was, or else is asked about again.
        seated = list(drawn.seats.values_list("entrant", flat=True))
        drop_draw(tournament)
        with suppress(Refused):
            draw_next(tournament, seated)
    else:
        draw_next(tournament, chosen, by_lot)


@write
def start(tournament: Tournament) -> None:
    if (drawn := drawn_round(tournament)) is None:
        raise MovedOn
    _start(tournament, drawn)


@write
def close(tournament: Tournament) -> None:
    """Close the round in play and draw the next. It closes even if that cannot be drawn."""
    playing = _playing(tournament)
    if not _has_next(tournament):
        _end(tournament)
        return
    _set_closed(tournament, playing, True)
    with suppress(Refused):
        draw_next(tournament)


@write
def advance(tournament: Tournament, chosen: Collection[int] | None = None) -> None:
    """Close, draw and start, all or nothing. Without any `chosen`, lots settle a tie at the cut."""
    if not _has_next(tournament):
        _end(tournament)
        return
    if playing := round_in_play(tournament):
        _set_closed(tournament, playing, True)
    if drawn_round(tournament) is None:
        draw_next(tournament, chosen or (), by_lot=chosen is None)
    _start(tournament, tournament.rounds.get(started_at=None))


def _take_late_hands(reopened: Round) -> None:
    """Accepts a reopened round's late hands, or the players would enter them again."""
    late = late_hands([session.pk for session in _sessions(reopened)])
    for change in [change for change in late if not duplicate_of(change.session, change.after)]:
        with suppress(Refused):
            play.take_back(change.session, change.version)


@write
def reopen(tournament: Tournament) -> None:
    """Undo the last close, or the end. What has been drawn since is dropped."""
    if round_in_play(tournament):
        raise MovedOn
    drop_draw(tournament)
    ended_at, tournament.ended_at = tournament.ended_at, None
    tournament.rounds_version += 1
    if (last := tournament.rounds.last()) and ended_at in (None, last.closed_at):
        _set_closed(tournament, last, False)
        for seat in last.seats.filter(entrant__has_withdrawn=True):
            leave_table(tournament, seat)
        _take_late_hands(last)


@write
def undo_start(tournament: Tournament) -> None:
    playing = _playing(tournament)
    tables = list(playing.tables.select_related("session"))
    playing.tables.update(session=None)
    for table in tables:
        assert table.session is not None
        with locked(table.session) as session:
            if (
                table.paper
                or session.changes.exclude(topic__in=("host", "links", "table")).exists()
            ):
                raise Refused("under_way", _("This round is under way, so its start stays."))
            # The tournament's version includes those of its sessions, and must never fall.
            tournament.revision += session.version
            tournament.undone_tables.create(
                round_number=playing.number, number=table.number, session=withdraw(session)
            )
    playing.started_at = None
    playing.save()
    tournament.rounds_version += 1
    # Numbered anew, without the gaps that stand-ins have left.
    store_tables(playing, seating_of(tournament)[playing.number])
    follow_entrants(tournament)


@write
def lengthen(tournament: Tournament, more: int) -> None:
    """By minutes or hands. Minutes that are added after time is up count from now."""
    playing = _playing(tournament)
    assert playing.started_at is not None
    if playing.ending == Ending.CLOCK and more > 0:
        elapsed = (timezone.now() - playing.started_at) / timedelta(minutes=1)
        playing.length = max(playing.length, ceil(elapsed - 0.5))
    if not 1 <= playing.length + more <= limits.LENGTH:
        message = _("A round lasts from 1 to %(most)d minutes or hands.")
        raise Refused("not_in_range", message % {"most": limits.LENGTH})
    playing.length += more
    playing.save()
    for session in _sessions(playing):
        hosting.set_length(session, playing.length)
