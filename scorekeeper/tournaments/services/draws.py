"""Draws the stage that has not started, and stores it. The tournament must be locked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper import drawing
from scorekeeper.common.errors import Refused
from scorekeeper.play.wording.draws import no_tables

from .. import limits
from ..models import Card, Round, Seat, Stage, Table, Tournament
from ..state import GroupState, State, read_state
from ..state.matches import qualifying_order

Draw = Sequence[Sequence[Any]]  # tables, groups, or the first pairs of a knockout


class TieAtTheCut(Refused):
    def __init__(self, seats: int) -> None:
        message = ngettext(
            "Choose %(count)d of those who are level, or draw lots.",
            "Choose %(count)d of those who are level, or draw lots.",
            seats,
        )
        super().__init__("tie_at_the_cut", message % {"count": seats}, "qualifiers")


def drawn_round(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(started_at=None).first()


def round_in_play(tournament: Tournament) -> Round | None:
    return tournament.rounds.exclude(started_at=None).filter(closed_at=None).first()


def tables_needed(tournament: Tournament, entrants: int) -> int:
    if tournament.has_sides:
        return min(entrants // 2, tournament.tables or entrants)
    return entrants // tournament.table_size.in_hand


def make_cards(tournament: Tournament, at_least: int = 1) -> None:
    """One for every table that there can be, so that they can be printed before the draw."""
    needed = max(at_least, tables_needed(tournament, tournament.entrants.count()))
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


def lots_for(tournament: Tournament) -> drawing.Lots:
    return drawing.Lots(_seed(tournament))


def check_field(tournament: Tournament, state: State) -> None:
    """Refuses if the next stage cannot be drawn for those who are here."""
    present, stage = set(state.present_for(state.next_number)), state.next_stage
    if stage is Stage.KNOCKOUT and state.started:
        present.intersection_update(state.started[-1].entrants)
    count = len(present)
    if stage is Stage.ROUND:
        try:
            tournament.table_size.tables_for(count)
        except drawing.NoTables as error:
            raise no_tables(error, tournament.game, "entrants") from None
    elif stage is Stage.FINAL:
        through, _level, seats = state.cut
        if len(through) + seats < (fewest := min(tournament.game.people)):
            message = _("Too few are left for a final, which needs at least %(count)d.")
            raise Refused("too_few_finalists", message % {"count": fewest}, "entrants")
    elif count < (1 if state.started else 2):
        raise Refused("too_few_sides", _("A draw needs at least two sides."), "entrants")
    elif stage is Stage.GROUPS:
        groups = drawing.group_count(count, tournament.groups)
        if not 2 * groups <= count <= limits.GROUP_SIZE * groups:
            message = _(
                "A group holds 2 to %(most)d sides, so %(count)d do not fit. Change the number of "
                "groups."
            )
            values = {"most": limits.GROUP_SIZE, "count": count}
            raise Refused("group_size", message % values, "groups")


@dataclass(frozen=True)
class Field:
    """What a stage is drawn from. `kept` is an earlier draw, of which as much as can be stays."""

    tournament: Tournament
    state: State
    kept: Draw
    chosen: Collection[int]
    by_lot: bool

    @property
    def present(self) -> list[int]:
        return self.state.present_for(self.state.next_number)


def _round(field: Field) -> Draw:
    tournament, number = field.tournament, field.state.next_number
    size, seed = tournament.table_size, _seed(tournament)
    is_same = {who for table in field.kept for who in table} == set(field.present)
    if is_same and all(size.in_hand <= len(table) <= size.most for table in field.kept):
        return field.kept
    earlier = [tables for past, tables in seating_of(tournament).items() if past < number]
    return drawing.amend(field.kept, field.present, size, seed, earlier)


def _final(field: Field) -> Draw:
    lots, seated = lots_for(field.tournament), [who for table in field.kept for who in table]
    through, level, seats = field.state.cut
    picked = [who for who in level if who in (field.chosen or seated)]
    if field.by_lot and len(picked) != seats:
        picked = lots.shuffled(level)[:seats]
    if len(picked) != seats:
        raise TieAtTheCut(seats)
    return field.kept if {*through, *picked} == set(seated) else [lots.shuffled(through + picked)]


def _groups(field: Field) -> Draw:
    count = drawing.group_count(len(field.present), field.tournament.groups)
    return drawing.draw_groups(field.present, count, lots_for(field.tournament), field.kept)


def _seeds(groups: Sequence[GroupState], field: Field) -> dict[str, int]:
    """The places that go on, such as "A1", the best first, each with its group's index."""
    present, found = set(field.present), []
    for index, group in enumerate(groups):
        places = qualifying_order(group, field.state.people).items()
        rows = [(label, row) for label, row in places if row.who in present]
        for rank, (label, row) in enumerate(rows[: field.tournament.qualify]):
            matches = len(group.rows) - 1
            record = (-row.won / matches, (row.games_lost - row.games_won) / matches)
            found.append((rank, record, label, index))
    # A group that sends more has its byes first, or two of its sides might have to meet.
    sent = Counter(index for *_rest, index in found)
    found = lots_for(field.tournament).shuffled(found)
    found.sort(key=lambda seed: (seed[0], -sent[seed[3]], seed[1]))
    return {label: index for *_order, label, index in found}


def _knockout(field: Field) -> Draw:
    if not field.state.started:
        return drawing.draw_knockout(field.present, lots_for(field.tournament), field.kept)
    seeds = _seeds(field.state.started[-1].groups, field)
    if seeds.keys() == {side for pair in field.kept for side in pair if side}:
        return field.kept
    return drawing.seed_knockout(list(seeds), seeds)


DRAWS: dict[Stage, Callable[[Field], Draw]] = {
    Stage.ROUND: _round,
    Stage.FINAL: _final,
    Stage.GROUPS: _groups,
    Stage.KNOCKOUT: _knockout,
}


def draw_next(tournament: Tournament, chosen: Collection[int] = (), by_lot: bool = False) -> None:
    """Draw the stage after the last one started. It stores nothing if it refuses.

    A tie at the cut is settled for those `chosen`, or `by_lot`.
    """
    state = read_state(tournament)
    number, stage = state.next_number, state.stages[len(state.started)]
    check_field(tournament, state)
    kept = tournament.kept_draws.get(str(number), [])
    _store(tournament, number, stage, DRAWS[stage](Field(tournament, state, kept, chosen, by_lot)))
    tournament.kept_draws.pop(str(number), None)
    tournament.rounds_version += 1


def _store(tournament: Tournament, number: int, stage: Stage, draw: Draw) -> None:
    fields = {"stage": stage, "draw": draw if stage.has_matches else []}
    drawn, _is_new = tournament.rounds.update_or_create(number=number, defaults=fields)
    if not stage.has_matches:
        store_tables(drawn, draw)


def _draw_of(tournament: Tournament, drawn: Round) -> Draw:
    return drawn.draw or seating_of(tournament).get(drawn.number, [])


def drop_draw(tournament: Tournament, *, keep: bool = False) -> None:
    """People may have seen a draw, so one that is kept comes back."""
    if drawn := drawn_round(tournament):
        if keep:
            tournament.kept_draws[str(drawn.number)] = _draw_of(tournament, drawn)
        drawn.delete()
        tournament.rounds_version += 1


def follow_entrants(tournament: Tournament) -> None:
    """Updates a drawn stage after somebody has come or gone, moving as few as possible.

    A draw under which matches were played stays as it is.
    """
    make_cards(tournament)
    if (drawn := drawn_round(tournament)) is None:
        return
    state, stage, kept = read_state(tournament), Stage(drawn.stage), _draw_of(tournament, drawn)
    field = Field(tournament, state, kept, (), by_lot=False)
    seated = {who for table in kept for who in table}
    if state.waiting_results or (stage is Stage.FINAL and seated.issubset(field.present)):
        return
    with suppress(Refused):
        check_field(tournament, state)
        if (draw := DRAWS[stage](field)) != kept:
            _store(tournament, drawn.number, stage, draw)
            tournament.rounds_version += stage is Stage.FINAL or len(draw) != len(kept)
        return
    drop_draw(tournament)
