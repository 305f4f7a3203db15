"""After every write: takes results from the sheets, and calls matches to the free tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from math import inf

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from scorekeeper.common.names import told_apart
from scorekeeper.play.models import Session
from scorekeeper.play.services import hosting

from .. import limits
from ..models import Match, Tournament
from ..state import MatchState, State, read_state
from .sheets import match_settings, open_sheet, take_late_hands


@contextmanager
def following_matches(tournament: Tournament) -> Iterator[None]:
    """Around a write to the locked tournament. One that leaves more to play undoes the end."""
    if not tournament.has_sides:
        yield
        return
    before = read_state(tournament) if tournament.ended_at else None
    yield
    state = _take_sheet_results(tournament, read_state(tournament))
    if _store_forfeits(tournament, state):
        state = read_state(tournament)
    if before and state.has_ended and len(state.undecided) > len(before.undecided):
        tournament.ended_at = None
        tournament.rounds.filter(number=state.started[-1].number).update(closed_at=None)
        tournament.rounds_version += 1
        state = read_state(tournament)
    if _retire_outdated(tournament, state):
        state = read_state(tournament)
    tables = _choose_tables(tournament, state)
    _open_and_close(state, tables)
    _call(tournament, state, tables)


def set_aside_between(before: State, after: State) -> list[MatchState]:
    """The matches that had begun, and no longer count."""
    return [m for pk, m in before.counted.items() if m.has_begun and pk not in after.counted]


def _take_sheet_results(tournament: Tournament, state: State) -> State:
    """A sheet's correction that would set a later match aside waits for the organiser."""
    for match in list(state.counted.values()):
        if (row := match.row) and row.differs_from_sheet:
            with transaction.atomic():
                Match.objects.filter(pk=row.id).update(games=row.sheet_result)
                after = read_state(tournament) if row.games else state
                if set_aside_between(state, after):
                    transaction.set_rollback(True)
                else:
                    state = after
    return state


def _store_forfeits(tournament: Tournament, state: State) -> int:
    """Stored, so that neither the winner's own withdrawal nor a new length changes one."""
    forfeits = [m for m in state.matches.values() if m.is_forfeit and m.match.winner]
    new = [match for match in forfeits if not (match.row and match.row.games)]
    for match in new:
        stored, games = stored_match(tournament, match), [match.games_to_win, 0]
        stored.games = games if match.match.winner == stored.home_id else games[::-1]
        stored.source = Match.Source.FORFEIT
        stored.save()
    return len(new)


def cancel_forfeits(tournament: Tournament, who: int) -> None:
    """For a side that comes back."""
    lost = Q(home=who, games__0=0) | Q(away=who, games__1=0)
    forfeits = tournament.matches.filter(lost, source=Match.Source.FORFEIT)
    forfeits.update(games=None, source=Match.Source.SHEET)


def _retire_outdated(tournament: Tournament, state: State) -> int:
    """A sheet on which nothing is written gives way to one with the new rules."""
    blank = [row.id for row in state.match_rows if not (row.games or row.hands or row.is_restarted)]
    rules = {name: value for name, value in tournament.rules.items() if name != "in_pairs"}
    sheets = Match.objects.filter(pk__in=blank).values_list("pk", "session__rule_sets")
    old = [pk for pk, sets in sheets if sets and sets[-1] | rules != sets[-1]]
    return Match.objects.filter(pk__in=old).update(is_restarted=True)


def _choose_tables(tournament: Tournament, state: State) -> dict[str, int]:
    """A table for each match that can be played now, by key. Those under way keep theirs."""
    ready = sorted(
        state.ready, key=lambda m: (not m.has_begun, m.row.id if m.row and m.table else inf)
    )
    most = tournament.tables or len(ready)
    chosen: list[MatchState] = []
    busy: set[int] = set()
    for match in ready:
        is_wanted = match.has_begun or match.table or not tournament.is_paused
        if is_wanted and busy.isdisjoint(match.ids) and len(chosen) < most:
            chosen.append(match)
            busy |= match.ids
    keys: dict[int, str] = {}
    for match in chosen:
        own = match.row.table if match.row and match.has_begun else match.table
        if own and own <= (tournament.tables or own):
            keys.setdefault(own, match.key)
    free, tables = (n for n in count(1) if n not in keys), {key: n for n, key in keys.items()}
    return {match.key: tables.get(match.key) or next(free) for match in chosen}


def _open_and_close(state: State, tables: dict[str, int]) -> None:
    """A finished sheet stays open for a correction, until one of its sides plays again."""
    begun = [(pk, match) for pk, match in sorted(state.counted.items()) if match.has_begun]
    latest = {who: pk for pk, match in begun for who in match.ids}
    for row in state.match_rows:
        match, is_open = state.counted.get(row.id), False
        if match and not state.has_ended and row.source == Match.Source.SHEET:
            is_latest = all(latest.get(who) == row.id for who in match.ids)
            is_open = is_latest if match.games else match.key in tables or row.has_begun
        if row.session and is_open != row.is_open:
            hosting.set_end(Session(pk=row.session), None if is_open else timezone.now())
            take_late_hands([row.session] if is_open else [])


def stored_match(tournament: Tournament, match: MatchState) -> Match:
    """Its row. A new one is not saved yet."""
    home, away = match.match.sides
    new = Match(tournament=tournament, key=match.key, home_id=home, away_id=away)
    stored = Match.objects.get(pk=match.row.id) if match.row else new
    stored.games_to_win = match.games_to_win
    return stored


def _call(tournament: Tournament, state: State, tables: dict[str, int]) -> None:
    called = [state.matches[key] for key in tables]
    staying = [match.row.id for match in called if match.row]
    tournament.matches.filter(is_called=True).exclude(pk__in=staying).update(is_called=False)
    for match in (match for match in called if match.table != tables[match.key]):
        stored = stored_match(tournament, match)
        if stored.session_id is None:
            home, away = (state.people[who].players for who in (stored.home_id, stored.away_id))
            names = told_apart(name for both in zip(home, away, strict=True) for name in both)
            settings = match_settings(str(match))
            stored.session = open_sheet(tournament, names, settings, timezone.now())
        stored.table, stored.is_called = tables[match.key], True
        stored.save()
    if called:
        limits.check_room(len(state.match_rows), limits.MATCHES)
