"""From one stage to the next, and back."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from math import ceil

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.models import locked
from scorekeeper.play import services as play
from scorekeeper.play.services import hosting
from scorekeeper.play.services.late_hands import move_late_hand, replace_by
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.play.services.withdrawing import latest_successor, successor_among, withdraw
from scorekeeper.ranking.matches import GROUP_KEY

from .. import limits
from ..models import Length, Round, Stage, Table, Tournament
from ..state import read_state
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
from .matches import settle_by_lot
from .seats import follow_lengths, leave_table
from .sheets import open_sheet, round_settings, take_late_hands


class Unfinished(Refused):
    status = 409


def _playing(tournament: Tournament) -> Round:
    if (playing := round_in_play(tournament)) is None:
        raise MovedOn
    return playing


def _has_next(tournament: Tournament) -> bool:
    started = tournament.rounds.exclude(started_at=None).count()
    return not tournament.ended_at and started < len(tournament.stages)


def _check_finished(tournament: Tournament) -> None:
    """Unlike a round on the clock, a stage of matches is over only when all are decided."""
    if not tournament.has_sides or tournament.ended_at:
        return
    state = read_state(tournament)
    if count := len(state.undecided):
        message = ngettext(
            "%(count)d match has no result yet.", "%(count)d matches have no result yet.", count
        )
        raise Unfinished("unfinished", message % {"count": count})
    if state.ties and state.started[-1].stage is Stage.GROUPS:
        raise Unfinished("tie_in_a_group", _("Put the level sides in order, or draw lots."))


def _start(tournament: Tournament, drawn: Round) -> None:
    drawn.started_at, drawn.ending = timezone.now(), tournament.ending
    drawn.length = tournament.length
    drawn.save()
    names = dict(tournament.entrants.values_list("pk", "name"))
    tables = list(drawn.tables.all())
    for table, people in zip(tables, seating_of(tournament).get(drawn.number, ()), strict=True):
        title = Stage(drawn.stage).title_at(drawn.number, table)
        settings = round_settings(title, drawn.ending, drawn.length, len(people))
        players = [names[who] for who in people]
        table.session = open_sheet(tournament, players, settings, drawn.started_at)
    Table.objects.bulk_update(tables, ["session"])
    replace_undone(tournament, drawn)
    tournament.is_paused = False
    tournament.rounds_version += 1


def replace_undone(tournament: Tournament, started: Round) -> None:
    new = {t.number: t.session for t in started.tables.select_related("session") if t.session}
    undone = tournament.undone_tables.filter(round_number=started.number, session__successor=None)
    for table in undone.select_related("session").order_by("pk"):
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
    drop_draw(tournament, keep=True)
    if playing := round_in_play(tournament):
        _set_closed(tournament, playing, True)
    # The same moment, by which Undo knows that it was the end that closed this round.
    tournament.ended_at = tournament.ended_at or (playing and playing.closed_at) or timezone.now()
    tournament.rounds_version += 1


end = write(_end)


def _set_matches_aside(tournament: Tournament, stage: str) -> None:
    in_groups = Q(key__startswith=GROUP_KEY)
    wanted = in_groups if stage == Stage.GROUPS else ~in_groups
    tournament.matches.filter(wanted).update(is_restarted=True)
    tournament.rounds.filter(stage=stage).update(tie_order=[])


@write
def draw(tournament: Tournament, chosen: Collection[int] = (), *, by_lot: bool = False) -> None:
    """Draw the next stage, or draw it again."""
    if round_in_play(tournament) or not _has_next(tournament):
        raise MovedOn
    if drawn := drawn_round(tournament):
        tournament.kept_draws = {}
        _set_matches_aside(tournament, drawn.stage)
    if drawn and drawn.stage == Stage.FINAL:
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
    """Close the stage in play and draw the next. It closes even if that cannot be drawn."""
    playing = _playing(tournament)
    _check_finished(tournament)
    if not _has_next(tournament):
        _end(tournament)
        return
    _set_closed(tournament, playing, True)
    with suppress(Refused):
        draw_next(tournament)


@write
def advance(tournament: Tournament, chosen: Collection[int] | None = None) -> None:
    """Close, draw and start, all or nothing. Without any `chosen`, lots settle the ties."""
    if (playing := round_in_play(tournament)) and playing.stage == Stage.GROUPS:
        playing.tie_order += [who for who in chosen or () if who not in playing.tie_order]
        playing.save()
        settle_by_lot(tournament)
    _check_finished(tournament)
    if not _has_next(tournament):
        _end(tournament)
        return
    if playing := round_in_play(tournament):
        _set_closed(tournament, playing, True)
    if drawn_round(tournament) is None:
        draw_next(tournament, chosen or (), by_lot=chosen is None)
    _start(tournament, tournament.rounds.get(started_at=None))


def _reopen(tournament: Tournament, last: Round) -> None:
    _set_closed(tournament, last, False)
    for seat in last.seats.filter(entrant__has_withdrawn=True):
        leave_table(tournament, seat)
    take_late_hands(list(last.tables.values_list("session", flat=True)))


@write
def reopen(tournament: Tournament) -> None:
    """Undo the last close, or the end. What has been drawn since comes back at the next close."""
    if round_in_play(tournament):
        raise MovedOn
    drop_draw(tournament, keep=True)
    ended_at, tournament.ended_at = tournament.ended_at, None
    tournament.rounds_version += 1
    if (last := tournament.rounds.last()) and ended_at in (None, last.closed_at):
        _reopen(tournament, last)


def _withdraw_sheets(tournament: Tournament, playing: Round, *, keeps_hands: bool) -> None:
    tables = list(playing.tables.select_related("session"))
    playing.tables.update(session=None, paper={})
    for table in tables:
        assert table.session is not None
        with locked(table.session) as session:
            # The tournament's version includes those of its sessions, and must never fall.
            tournament.revision += session.version
            tournament.undone_tables.create(
                round_number=playing.number, number=table.number, session=withdraw(session)
            )
            if keeps_hands:
                hosting.send_hands_on(session)
    # Numbered anew, without the gaps that stand-ins have left.
    store_tables(playing, seating_of(tournament).get(playing.number, []))


@write
def undo_start(tournament: Tournament, *, keeps_hands: bool = True) -> None:
    """What was played counts again at the next start if it `keeps_hands`, and else is set aside."""
    if not keeps_hands and tournament.ended_at and (last := tournament.rounds.last()):
        tournament.ended_at = None
        _set_closed(tournament, last, False)
    playing = _playing(tournament)
    _withdraw_sheets(tournament, playing, keeps_hands=keeps_hands)
    playing.started_at = None
    playing.save()
    tournament.rounds_version += 1
    if not keeps_hands:
        _set_matches_aside(tournament, playing.stage)
        if playing.stage == Stage.FINAL:
            drop_draw(tournament, keep=True)
            with suppress(Refused):
                draw_next(tournament)
    follow_entrants(tournament)


@write
def bring_back_hands(tournament: Tournament, session_id: int) -> None:
    """Sends the hands that a restart set aside to the sheet that has taken their place."""
    undone = or_missing(tournament.undone_tables.filter(session=session_id).first())
    hosting.send_hands_on(undone.session)
    if target := latest_successor(undone.session, "keeper_link"):
        for late in late_hands([undone.session_id]):
            move_late_hand(undone.session, late.version, target)
        for late in late_hands([target.pk]):  # if its round has closed
            if late.phone == hosting.HOSTS_PHONE:
                play.take_back(target, late.version)


@write
def lengthen(tournament: Tournament, more: int) -> None:
    """By minutes, hands or deals. Minutes that are added after time is up count from now."""
    playing = _playing(tournament)
    assert playing.started_at is not None
    if playing.ending == Length.MINUTES and more > 0:
        elapsed = (timezone.now() - playing.started_at) / timedelta(minutes=1)
        playing.length = max(playing.length, ceil(elapsed - 0.5))
    if not 1 <= playing.length + more <= limits.LENGTH:
        message = _("A round lasts from 1 to %(most)d minutes or hands.")
        raise Refused("not_in_range", message % {"most": limits.LENGTH})
    playing.length += more
    playing.save()
    follow_lengths(playing)
