"""Stores the tables of a round that has not started. The tournament must be locked."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper import drawing
from scorekeeper.common.errors import Refused
from scorekeeper.play.wording.draws import no_tables

from ..models import Card, Round, Seat, Table, Tournament
from ..state import State, read_state


class TieAtTheCut(Refused):
    def __init__(self, seats: int) -> None:
        message = ngettext(
            "Choose %(count)d of those who are level, or draw lots.",
            "Choose %(count)d of those who are level, or draw lots.",
            seats,
        )
        super().__init__("tie_at_the_cut", message % {"count": seats}, "qualifiers")


@contextmanager
def sizes_in_words(tournament: Tournament) -> Iterator[None]:
    try:
        yield
    except drawing.NoTables as error:
        raise no_tables(error, tournament.game, "entrants") from None


def drawn_round(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(started_at=None).first()


def round_in_play(tournament: Tournament) -> Round | None:
    return tournament.rounds.exclude(started_at=None).filter(closed_at=None).first()


def make_cards(tournament: Tournament, at_least: int = 1) -> None:
    """One for every table that there can be, so that they can be printed before the draw."""
    needed = max(at_least, tournament.entrants.count() // tournament.table_size.in_hand)
    numbers = range(tournament.cards.count() + 1, needed + 1)
    Card.objects.bulk_create(Card(tournament=tournament, number=number) for number in numbers)


def seating_of(tournament: Tournament) -> dict[int, list[list[int]]]:
    """The tables of each round, by its number."""
    rounds: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = Seat.objects.filter(round__tournament=tournament).order_by("table__number", "number")
    for number, table, who in seats.values_list("round__number", "table", "entrant"):
        rounds[number][table].append(who)
    return {number: list(rounds[number].values()) for number in sorted(rounds)}


def store_tables(drawn: Round, tables: drawing.Tables) -> None:
    """A table that stays keeps its id, and so its address."""
    drawn.seats.all().delete()
    drawn.tables.filter(number__gt=len(tables)).delete()
    numbers = range(drawn.tables.count() + 1, len(tables) + 1)
    Table.objects.bulk_create(Table(round=drawn, number=number) for number in numbers)
    Seat.objects.bulk_create(
        Seat(round=drawn, table=table, entrant_id=who, number=number)
        for table, people in zip(drawn.tables.all(), tables, strict=True)
        for number, who in enumerate(people)
    )


def _seed(tournament: Tournament) -> str:
    return f"{tournament.seed}:{tournament.rounds_version}"


def _present(tournament: Tournament, number: int) -> list[int]:
    present = tournament.entrants.filter(has_withdrawn=False).exclude(excused_from=number)
    return list(present.values_list("pk", flat=True))


def check_final(tournament: Tournament, state: State) -> None:
    through, _level, seats = state.cut
    if len(through) + seats < (fewest := min(tournament.game.people)):
        message = _("Too few are left for a final, which needs at least %(count)d.")
        raise Refused("too_few_finalists", message % {"count": fewest}, "entrants")


def _finalists(tournament: Tournament, chosen: Collection[int], by_lot: bool) -> list[int]:
    state, lots = read_state(tournament), drawing.Lots(_seed(tournament))
    check_final(tournament, state)
    through, level, seats = state.cut
    picked = [who for who in level if who in chosen]
    if by_lot:
        picked = lots.shuffled(level)[:seats]
    if len(picked) != seats:
        raise TieAtTheCut(seats)
    return lots.shuffled([*through, *picked])


def draw_next(tournament: Tournament, chosen: Collection[int] = (), by_lot: bool = False) -> None:
    """Draw, or draw again, the round after the last one started. It stores nothing if it refuses.

    A tie at the cut is settled for those `chosen`, or `by_lot`.
    """
    number = tournament.rounds.exclude(started_at=None).count() + 1
    if is_final := number > tournament.planned_rounds:
        tables = [_finalists(tournament, chosen, by_lot)]
    else:
        earlier = [tables for past, tables in seating_of(tournament).items() if past < number]
        people, size = _present(tournament, number), tournament.table_size
        with sizes_in_words(tournament):
            tables = drawing.draw(people, size, _seed(tournament), earlier)
    drawn, _is_new = tournament.rounds.get_or_create(number=number, is_final=is_final)
    store_tables(drawn, tables)
    tournament.rounds_version += 1


def drop_draw(tournament: Tournament) -> None:
    if drawn := drawn_round(tournament):
        drawn.delete()
        tournament.rounds_version += 1


def follow_entrants(tournament: Tournament) -> None:
    """Updates a drawn round after somebody has come or gone, moving as few people as possible."""
    make_cards(tournament)
    if (drawn := drawn_round(tournament)) is None:
        return
    *earlier, tables = seating_of(tournament).values()
    people = _present(tournament, drawn.number)
    seated = {who for table in tables for who in table}
    if drawn.is_final:
        if not seated.issubset(people):
            drop_draw(tournament)
            with suppress(Refused):
                draw_next(tournament, chosen=seated)
    elif not tournament.table_size.fits(len(people)):
        drop_draw(tournament)
    elif seated != set(people):
        size, seed = tournament.table_size, _seed(tournament)
        store_tables(drawn, drawing.amend(tables, people, size, seed, earlier))
