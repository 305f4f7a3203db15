"""Admitting, renaming, excusing and withdrawing people, their fees and their penalties."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.checks import check_points
from scorekeeper.common.errors import Refused
from scorekeeper.common.names import clean_name, clean_names, clean_text, fold, told_apart
from scorekeeper.common.numbers import exact
from scorekeeper.play.models import Player
from scorekeeper.play.services import hosting
from scorekeeper.ranking import Number
from scorekeeper.scoring import Variant

from .. import limits
from ..models import Entrant, Penalty, Tournament
from ..state import read_state
from .calling import cancel_forfeits
from .changes import write
from .draws import follow_entrants
from .seats import entrant_of, leave_table, seat_in_play, set_absent_from_hands, take_seat


class Named(NamedTuple):
    """A new entrant. A side has `players`."""

    name: str
    players: Sequence[str] = ()


def side_sizes(game: Variant) -> list[int]:
    return [people // 2 for people in game.people if people % 2 == 0]


def _clean_sides(game: Variant, given: Sequence[Named]) -> list[Named]:
    sides: dict[str, Named] = {}
    for side in given:
        players = [clean_names([name], "entrants")[0] for name in side.players]
        name = clean_name(side.name, limits.SIDE_NAME_LENGTH, "entrants")
        if fold(name) in sides:
            raise Refused(
                "named_twice", _("Two sides are called %(name)s.") % {"name": name}, "entrants"
            )
        sides[fold(name)] = Named(name, players)
    sizes = [len(side.players) for side in sides.values()]
    usual = max(set(sizes) & set(side_sizes(game)) or side_sizes(game), key=sizes.count)
    if odd := next((side for side in sides.values() if len(side.players) != usual), None):
        message = ngettext(
            "“%(name)s”: a side here is %(count)d player.",
            "“%(name)s”: a side here is %(count)d players.",
            usual,
        )
        values = {"name": odd.name, "count": usual}
        raise Refused("side_size", message % values, "entrants")
    return list(sides.values())


def clean_entrants(game: Variant, entrants: Sequence[Named | str]) -> list[Named]:
    if len(entrants) > limits.ENTRANTS:
        message = _("A tournament holds at most %(most)d entrants.") % {"most": limits.ENTRANTS}
        raise Refused("too_many_entrants", message, "entrants")
    given = [Named(each) if isinstance(each, str) else each for each in entrants]
    if not game.is_calling:
        return _clean_sides(game, [Named(name, players or [name]) for name, players in given])
    if any(each.players for each in given):
        message = _("In a calling game people play for themselves, and not in sides.")
        raise Refused("not_sides", message, "entrants")
    return [Named(name) for name in clean_names([each.name for each in given], "entrants")]


def listed(tournament: Tournament, but: int = 0) -> list[Named]:
    return [
        Named(*row) for row in tournament.entrants.exclude(pk=but).values_list("name", "players")
    ]


def add_entrants(tournament: Tournament, entrants: Sequence[Named | str]) -> None:
    known = listed(tournament)
    new = clean_entrants(tournament.game, [*known, *entrants])[len(known) :]
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, name=name, players=players) for name, players in new
    )
    follow_entrants(tournament)


admit = write(add_entrants)


@write
def rename(tournament: Tournament, who: int, name: str, players: Sequence[str] = ()) -> None:
    """Renames a person in every session, or replaces a side's players for what it has to play."""
    entrant = entrant_of(tournament, who)
    wanted = Named(name, players or entrant.players)
    old, others = entrant.players, listed(tournament, but=who)
    # Their hands find the next sheet by name.
    undone = Player.objects.filter(session__in=tournament.undone_tables.values("session"))
    on_undone_sheets = list(undone.filter(name=entrant.name).select_related("session"))
    entrant.name, entrant.players = clean_entrants(tournament.game, [*others, wanted])[-1]
    entrant.save()
    for seat in entrant.seats.select_related("table__session"):
        if seat.table.session:
            hosting.rename_player(seat.table.session, seat.number, entrant.name)
    for player in on_undone_sheets:
        with suppress(Refused):  # a stand-in there had that name
            hosting.rename_player(player.session, player.number, entrant.name)
    own = tournament.matches.filter(Q(home=entrant) | Q(away=entrant), games__isnull=True)
    for match in own.select_related("session"):
        for index, (before, now) in enumerate(zip(old, entrant.players, strict=True)):
            if match.session and now != before:
                number = 2 * index + (match.away_id == who)
                taken = match.session.players.exclude(number=number).values_list("name", flat=True)
                hosting.rename_player(match.session, number, told_apart([now], taken)[0])


@write
def set_paid(tournament: Tournament, who: int, has_paid: bool) -> None:
    entrant = entrant_of(tournament, who)
    entrant.has_paid = has_paid
    entrant.save()


@write
def set_withdrawn(
    tournament: Tournament, who: int, has_withdrawn: bool, *, never_came: bool = False
) -> None:
    """They leave, or come back to, their table. Their results stand, unless they `never_came`."""
    entrant = entrant_of(tournament, who)
    if entrant.never_came != never_came:
        set_absent_from_hands(entrant, never_came)
    entrant.has_withdrawn, entrant.never_came = has_withdrawn, never_came
    if tournament.has_sides and not tournament.rounds.filter(number=2, started_at__isnull=False):
        entrant.excused_from = 2 if has_withdrawn else None  # the next of its group moves up
    entrant.save()
    if not has_withdrawn:
        cancel_forfeits(tournament, who)
    if seat := seat_in_play(tournament, entrant):
        if has_withdrawn:
            leave_table(tournament, seat)
        else:
            take_seat(seat.table, entrant)
    follow_entrants(tournament)


@write
def set_excused(tournament: Tournament, who: int, is_excused: bool) -> None:
    """Excuses an entrant from the next round, or takes that back."""
    entrant, started = entrant_of(tournament, who), tournament.rounds.exclude(started_at=None)
    entrant.excused_from = started.count() + 1 if is_excused else None
    entrant.save()
    follow_entrants(tournament)


@write
def remove(tournament: Tournament, who: int) -> None:
    """Deletes an entrant who has not sat at a table."""
    entrant = entrant_of(tournament, who)
    entrant.has_withdrawn = True
    entrant.save()
    follow_entrants(tournament)
    is_drawn = any(who in each.entrants for each in read_state(tournament).rounds)
    has_met = tournament.matches.filter(Q(home=entrant) | Q(away=entrant)).exists()
    if is_drawn or has_met or entrant.seats.exists():
        message = _("%(player)s has sat at a table, and so can only withdraw.")
        raise Refused("has_played", message % {"player": entrant.name})
    entrant.delete()


def clean_penalty(points: float | Number, note: str) -> Penalty:
    check_points(points, 0, "points")
    if not points:
        raise Refused("not_positive", _("Enter a number above zero."), "points")
    return Penalty(points=exact(points), note=clean_text(note, limits.NOTE_LENGTH, "note"))


@write
def penalise(tournament: Tournament, who: int, points: Number, note: str = "") -> None:
    """Take `points` off their score in the standings."""
    if tournament.has_sides:
        raise Refused("no_points", _("A side has no points to lose. Give a walkover instead."))
    penalty = clean_penalty(points, note)
    given = Penalty.objects.filter(entrant__tournament=tournament).count()
    limits.check_room(given + 1, limits.PENALTIES, "points")
    penalty.entrant = entrant_of(tournament, who)
    penalty.save()


@write
def lift_penalty(tournament: Tournament, who: int, penalty: int) -> None:
    entrant_of(tournament, who).penalties.filter(pk=penalty).delete()
