"""Results of matches, ties in groups, and moving sides in the draw."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Missing, Refused, or_missing
from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.ranking.matches import knockout_key

from ..models import Match, Round, Stage, Tournament
from ..state import MatchState, State, read_state
from ..state.matches import places_in
from .calling import stored_match
from .changes import MovedOn, write
from .draws import lots_for, make_cards


class Decided(MovedOn):
    """The match has a result already."""


def _playable(state: State, key: str) -> MatchState:
    match = or_missing(state.matches.get(key))
    if not all(match.sides):
        raise Refused("sides_unknown", _("The sides of this match are not known yet."))
    if absent := next((side for side in match.sides if side and side.never_came), None):
        message = _("%(player)s is marked as never having come. Take that back first.")
        raise Refused("never_came", message % {"player": absent.name})
    return match


def check_games(games: Sequence[int], games_to_win: int) -> None:
    if len(games) != 2 or not 0 <= min(games) < max(games) == games_to_win:
        message = _("The winner has %(count)d, and the other side has fewer.")
        raise Refused("games", message % {"count": games_to_win}, "games")


@write
def set_result(
    tournament: Tournament,
    key: str,
    winner: int,
    games: Sequence[int] | None = None,
    *,
    may_correct: bool = True,
) -> None:
    """`games` are the two sides', in any order. Without them it is a walkover."""
    match = _playable(read_state(tournament), key)
    if match.games and not may_correct:
        raise Decided
    if winner not in match.ids:
        raise MovedOn
    stored = stored_match(tournament, match)
    stored.source = Match.Source.WALKOVER if games is None else Match.Source.TYPED
    games = [match.games_to_win, 0] if games is None else list(games)
    check_games(games, match.games_to_win)
    stored.games = sorted(games, reverse=winner == stored.home_id)
    stored.save()


@write
def use_sheet(tournament: Tournament, key: str) -> None:
    """Counts what the sheet says, in place of a typed result or of one that it has corrected."""
    if row := _playable(read_state(tournament), key).row:
        # If that leaves it undecided, it goes back to its table.
        fields = {"games": row.sheet_result, "is_called": bool(row.table)}
        Match.objects.filter(pk=row.id).update(source=Match.Source.SHEET, **fields)


@write
def restart(tournament: Tournament, key: str) -> None:
    """The match is played again. Its result and its sheet are kept, and can be brought back."""
    if row := _playable(read_state(tournament), key).row:
        Match.objects.filter(pk=row.id).update(is_restarted=True)


@write
def bring_back(tournament: Tournament, match_id: int) -> None:
    """Undoes a restart."""
    wanted = or_missing(tournament.matches.filter(pk=match_id).first())
    sides = wanted.home_id, wanted.away_id
    same = tournament.matches.filter(key=wanted.key, home__in=sides, away__in=sides)
    same.update(is_restarted=True)
    same.filter(pk=match_id).update(is_restarted=False)


@write
def set_paused(tournament: Tournament, is_paused: bool) -> None:
    tournament.is_paused = is_paused


@write
def cancel_calls(tournament: Tournament) -> None:
    """While it is paused, only the matches that have begun then stay at their tables."""
    tournament.matches.update(is_called=False)


def _groups(tournament: Tournament) -> Round:
    if (groups := tournament.rounds.filter(stage=Stage.GROUPS).first()) is None:
        raise MovedOn
    return groups


@write
def put_ahead(tournament: Tournament, who: int) -> None:
    """Of the sides that are still level."""
    groups = _groups(tournament)
    if not any(who in tie for tie in read_state(tournament).ties):
        raise MovedOn
    groups.tie_order.append(who)
    groups.save()


@write
def reopen_ties(tournament: Tournament) -> None:
    tournament.rounds.update(tie_order=[])


def settle_by_lot(tournament: Tournament) -> None:
    if level := [who for tie in read_state(tournament).ties for who in tie]:
        groups = _groups(tournament)
        groups.tie_order += lots_for(tournament).shuffled(level)
        groups.save()


draw_lots = write(settle_by_lot)


def _in_draw(tournament: Tournament, *ids: int) -> tuple[Round, list[Any]]:
    """The latest stage, and how its draw names these entrants."""
    state, stored = read_state(tournament), tournament.rounds.last()
    if stored is None or not state.people.keys() >= set(ids):
        raise MovedOn
    if stored.number == 1:
        return stored, list(ids)
    labels = {who: label for label, who in places_in(state.rounds[0].groups, state.people).items()}
    if not labels.keys() >= set(ids):
        raise Refused("not_from_groups", _("Only a side from a finished group can play here."))
    return stored, [labels[who] for who in ids]


@write
def swap_sides(tournament: Tournament, who: int, other: int) -> None:
    """If only one of them is in the draw, the other takes its place."""
    stored, (one, two) = _in_draw(tournament, who, other)
    stored.draw = [[{one: two, two: one}.get(side, side) for side in part] for part in stored.draw]
    stored.save()


def _add_first_round(tournament: Tournament, pairs: list[list[Any]]) -> list[list[Any]]:
    """Gives every side a bye into the match that it had, which keeps its result."""
    for match in tournament.matches.filter(key__regex="^k[0-9]"):
        round_number, _dash, number = match.key[1:].partition("-")
        match.key = knockout_key(int(round_number) + 1, int(number))
        match.save()
    tournament.rounds_version += 1
    return [[side] for pair in pairs for side in pair]


@write
def move_side(tournament: Tournament, who: int, other: int) -> None:
    """Into the `other` side's group, or against it in a knockout's first round.

    It takes a bye's place. If there is no bye, the knockout gets one more round.
    """
    stored, (side, host) = _in_draw(tournament, who, other)
    is_knockout = stored.stage == Stage.KNOCKOUT
    draw = [[each for each in part if each not in (side, None)] for part in stored.draw]
    if is_knockout and all(len(pair) == 2 for pair in draw):
        draw = _add_first_round(tournament, draw)
    if (joined := next((part for part in draw if host in part), None)) is None:
        raise MovedOn
    joined.append(side)
    if not all(1 <= len(part) <= 2 if is_knockout else len(part) > 1 for part in draw):
        message = _("That would leave a side with nobody to play. Swap two sides instead.")
        raise Refused("draw_size", message)
    stored.draw = [[*pair, None][:2] for pair in draw] if is_knockout else draw
    stored.save()
    make_cards(tournament)


def follow_sheet(tournament_id: int) -> None:
    """`play` calls this after a deal of a match has been stored."""
    with suppress(Missing):  # it has been deleted meanwhile
        write(lambda tournament: None)(Tournament(pk=tournament_id), UNGUARDED)
