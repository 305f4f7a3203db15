"""Moving people between tables, and saying who really played at one."""

from contextlib import suppress

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Missing, Refused, or_missing
from scorekeeper.common.models import locked
from scorekeeper.common.names import fold, told_apart
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.services import hosting

from ..models import Entrant, Round, Seat, Table, Tournament
from .changes import MovedOn, write
from .draws import drawn_round, round_in_play, seating_of, store_tables
from .sheets import round_settings
from .tables import started_table


def entrant_of(tournament: Tournament, who: int) -> Entrant:
    return or_missing(tournament.entrants.filter(pk=who).first())


def _table_of(tables: list[list[int]], who: int) -> list[int]:
    if (table := next((table for table in tables if who in table), None)) is None:
        raise MovedOn
    return table


def _latest_started(tournament: Tournament) -> Round:
    if (latest := tournament.rounds.exclude(started_at=None).last()) is None:
        raise MovedOn
    return latest


@write
def swap(tournament: Tournament, who: int, other: int) -> None:
    """In a started round, one of the two may be without a seat, and then takes the other's."""
    if (drawn := drawn_round(tournament)) is None:
        _swap_in_play(tournament, [entrant_of(tournament, each) for each in (who, other)])
        return
    tables = seating_of(tournament).get(drawn.number, [])
    one, two = _table_of(tables, who), _table_of(tables, other)
    here, there = one.index(who), two.index(other)
    one[here], two[there] = other, who
    store_tables(drawn, tables)


def _swap_in_play(tournament: Tournament, both: list[Entrant]) -> None:
    played = _latest_started(tournament)
    seats = [played.seats.filter(entrant=entrant).first() for entrant in both]
    if not any(seats) or (seats[0] and seats[1] and seats[0].table == seats[1].table):
        raise MovedOn
    for seat in filter(None, seats):
        leave_table(tournament, seat, keeps_chair=True)
        seat.delete()
    for freed, entrant in zip(seats, reversed(both), strict=True):
        if freed:
            take_seat(freed.table, entrant)


@write
def move(tournament: Tournament, who: int, number: int) -> None:
    """To another table, or to one from none. Hands at a table that they leave count for nobody."""
    if (drawn := drawn_round(tournament)) is None:
        _move_in_play(tournament, entrant_of(tournament, who), number)
        return
    tables, size = seating_of(tournament).get(drawn.number, []), tournament.table_size
    if not 1 <= number <= len(tables):
        raise MovedOn
    left, joined = _table_of(tables, who), tables[number - 1]
    if left is joined:
        return
    if len(left) <= size.in_hand or len(joined) >= size.most:
        message = _("A table holds %(fewest)d to %(most)d people. Swap two people instead.")
        raise Refused("table_size", message % {"fewest": size.in_hand, "most": size.most})
    left.remove(who)
    joined.append(who)
    store_tables(drawn, tables)


def _move_in_play(tournament: Tournament, entrant: Entrant, number: int) -> None:
    played = _latest_started(tournament)
    if entrant.has_withdrawn or (table := played.tables.filter(number=number).first()) is None:
        raise MovedOn
    if seat := played.seats.filter(entrant=entrant).exclude(table=table).first():
        leave_table(tournament, seat)
        seat.delete()
    take_seat(table, entrant)


def seat_in_play(tournament: Tournament, entrant: Entrant) -> Seat | None:
    playing = round_in_play(tournament)
    return playing.seats.filter(entrant=entrant).first() if playing else None


def follow_lengths(played: Round) -> None:
    """Gives each sheet the round's length, which may depend on how many sit there."""
    for session in Session.objects.filter(pk__in=played.tables.values("session")):
        settings = round_settings("", played.ending, played.length, len(session.seats))
        if settings.ending_value != session.ending_value:
            hosting.set_length(session, settings.ending_value)


def _stand_in_name(tournament: Tournament, session: Session) -> str:
    taken = map(str, [*session.players.all(), *tournament.entrants.all()])
    return told_apart([_("Stand-in")], taken)[0]


def leave_table(tournament: Tournament, seat: Seat, *, keeps_chair: bool = False) -> None:
    """If too few would be left for a hand, a stand-in takes the seat."""
    assert seat.table.session is not None
    with locked(seat.table.session) as session:
        roster, key = Roster(session), f"p{seat.number}"
        if key not in session.seats:
            return
        names = [person.name for person in roster.each(session.seats)]
        is_needed = keeps_chair or len(names) <= tournament.table_size.in_hand
        index = session.seats.index(key)
        names[index : index + 1] = [_stand_in_name(tournament, session)] if is_needed else []
        play.arrange_table(session, names)
    follow_lengths(seat.round)


def take_seat(table: Table, entrant: Entrant) -> None:
    """Seats an entrant in a stand-in's place if there is one, else in their old place or last."""
    assert table.session is not None
    with locked(table.session) as session:
        held = table.seats.filter(entrant__never_came=False)
        keys = {f"p{number}" for number in held.values_list("number", flat=True)}
        roster = Roster(session)
        names = [person.name for person in roster.each(session.seats)]
        if fold(entrant.name) not in map(fold, names):
            free = next((i for i, key in enumerate(session.seats) if key not in keys), len(names))
            if free == len(names) and (known := roster.find(entrant.name)):
                free = play.seats_after_return(session, session.seats, known.key).index(known.key)
                names.insert(free, entrant.name)
            else:
                names[free : free + 1] = [entrant.name]
            play.arrange_table(session, names)
        player = next(p for p in session.players.all() if fold(p.name) == fold(entrant.name))
        if player.name != entrant.name:
            hosting.rename_player(session, player.number, entrant.name)
        table.seats.get_or_create(entrant=entrant, round=table.round, number=player.number)
    follow_lengths(table.round)


@write
def credit_hands(tournament: Tournament, table_id: int, key: str, who: int | None) -> None:
    """All that this player of the sheet did counts for that entrant, or with None for nobody."""
    table, session = started_table(tournament, table_id)
    if Roster(session).player(key) is None:
        raise Missing
    number, entrant = int(key[1:]), entrant_of(tournament, who) if who else None
    if entrant and entrant.never_came:
        raise MovedOn
    table.seats.filter(number=number).delete()
    if entrant is None:
        hosting.rename_player(session, number, _stand_in_name(tournament, session))
        return
    if own := table.round.seats.filter(entrant=entrant).first():
        _give_up(tournament, own)
    for player in session.players.exclude(number=number):
        if fold(player.name) == fold(entrant.name):
            hosting.rename_player(session, player.number, _stand_in_name(tournament, session))
    hosting.rename_player(session, number, entrant.name)
    table.seats.create(entrant=entrant, round=table.round, number=number)


def _give_up(tournament: Tournament, seat: Seat) -> None:
    """Whoever played in that name becomes a stand-in. An unused name only leaves the table."""
    session = seat.table.session
    assert session is not None
    if f"p{seat.number}" in (session.records | seat.table.paper):
        hosting.rename_player(session, seat.number, _stand_in_name(tournament, session))
    else:
        leave_table(tournament, seat)
    seat.delete()


def set_absent_from_hands(entrant: Entrant, is_absent: bool) -> None:
    """Takes somebody who never came out of the hands that list them, or puts them back."""
    for seat in entrant.seats.exclude(table__session=None).select_related("table__session"):
        session = seat.table.session
        assert session is not None
        for version in reversed(seat.removals):
            with suppress(Refused):  # that hand has been corrected since
                play.take_back(session, version)
        seat.removals = hosting.remove_from_hands(session, f"p{seat.number}") if is_absent else []
        seat.save()
