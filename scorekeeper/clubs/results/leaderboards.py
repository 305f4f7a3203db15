"""Leaderboards, from each table's stored seats. docs/reference/leagues.md defines each figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from scorekeeper import ranking
from scorekeeper.scoring import VARIANTS

from ..matching import in_name_order
from ..models import Club, Member, Season
from .rating import Rating
from .rerating import rating_of
from .seats import TableResult, league_nights, plain_nights


class Order(StrEnum):
    PLACES = "places"
    TOTAL = "total"
    PER_HAND = "per_hand"
    EVENINGS_WON = "evenings_won"
    RATING = "rating"


BY_NIGHT = (Order.PLACES, Order.TOTAL)
ALL_GAMES = "all"
FAMILIES = {f"family:{variant.family.key}": variant.family for variant in VARIANTS.values()}
POINTS_ALONE = ranking.Formula(score_share=Decimal(1), board_ties=())


@dataclass
class LeaderboardRow:
    """One member's row. `points` is set only on a board for one payout family.

    `score`, `nights` and `movement` are set only for the orders in `BY_NIGHT`.
    """

    member: Member
    rank: int | None = None
    points: int = 0
    points_from_hands: int = 0
    hands: int = 0
    evenings: int = 0
    evenings_won: int = 0
    rating: Rating | None = None
    score: ranking.Number = 0
    nights: Sequence[ranking.NightScore | None] = ()
    movement: int = 0

    @property
    def per_hand(self) -> Fraction:
        return Fraction(self.points_from_hands, self.hands) if self.hands else Fraction(0)


@dataclass
class Leaderboard:
    """`nights` has the scores of everybody who played, guests too, and the oldest first."""

    selection: str
    rows: list[LeaderboardRow]
    nights: dict[date, Mapping[int, ranking.NightScore]] = field(default_factory=dict)
    only_family: str = ""  # whose points count, where several families were played


# The value that each order sorts by. It is None for somebody who cannot be ranked.
SORT_KEYS: dict[Order, Callable[[LeaderboardRow], float | Fraction | None]] = {
    Order.PER_HAND: lambda row: row.per_hand if row.hands else None,
    Order.EVENINGS_WON: lambda row: row.evenings_won or None,
    Order.RATING: lambda row: round(row.rating.mu, 9) if row.rating else None,
}


def variants_in(selection: str) -> set[str]:
    """A selection is all games, a payout family or one variant."""
    return {
        key
        for key, variant in VARIANTS.items()
        if selection in (ALL_GAMES, key) or FAMILIES.get(selection) == variant.family
    }


def leaderboards(
    club: Club, results: list[TableResult], season: Season, selection: str, order: Order
) -> list[Leaderboard]:
    """One board, or one for each payout family where points of several would be added."""
    adds_points = selection == ALL_GAMES and order in (Order.TOTAL, Order.PER_HAND)
    members = in_name_order(member for member in club.members.all() if not member.is_guest)
    boards = []
    for chosen in FAMILIES if adds_points else [selection]:
        variants = variants_in(chosen)
        tables = [table for table in results if table.variant in variants]
        if not tables and order is not Order.PLACES:
            continue
        rows = _added_up(members, tables, with_points=chosen != ALL_GAMES)
        board = Leaderboard(chosen, [row for row in rows.values() if row.evenings or row.points])
        if order is Order.PLACES:
            nights = league_nights(club, tables, season)
            _rank_by_night(board, rows, nights, season.formula, season.min_hands, club)
        elif order is Order.TOTAL:
            _rank_by_night(board, rows, plain_nights(tables), POINTS_ALONE, season.min_hands, club)
        else:
            _rank(board, order, season.min_hands, club)
        if board.rows or (order is Order.PLACES and board.nights):
            boards.append(board)
    return boards


def _added_up(
    members: Sequence[Member], tables: Sequence[TableResult], *, with_points: bool
) -> dict[int, LeaderboardRow]:
    rows = {member.pk: LeaderboardRow(member) for member in members}
    for table in tables:
        for member_id, place, tally in table.seats:
            if row := rows.get(member_id):
                row.hands += tally.hands
                row.evenings += place is not None
                row.evenings_won += place == 1
                if with_points:
                    row.points += tally.points
                    row.points_from_hands += 0 if table.is_result else tally.points
    return rows


def _rank_by_night(
    board: Leaderboard,
    rows: Mapping[int, LeaderboardRow],
    nights: Mapping[date, ranking.Night],
    formula: ranking.Formula,
    min_hands: int,
    club: Club,
) -> None:
    usual = club.game.family.key
    found = ranking.standings(
        formula, list(nights.values()), rows, min_hands=min_hands, usual_family=usual
    )
    board.rows = [rows[standing.who] for standing in found.rows]
    for row, standing in zip(board.rows, found.rows, strict=True):
        row.rank, row.score = standing.place, standing.score
        row.nights, row.movement = standing.nights, standing.movement
    board.nights = dict(zip(nights, found.nights, strict=True))
    if any(table.family != found.family for night in nights.values() for table in night.tables):
        board.only_family = found.family


def _rank(board: Leaderboard, order: Order, min_hands: int, club: Club) -> None:
    """Ranks and sorts the board's rows. Those without a rank come last."""
    if order is Order.RATING:
        for row in board.rows:
            row.rating = rating_of(club, row.member.pk)
        board.rows = [row for row in board.rows if row.rating]
    keys = {row.member: key for row in board.rows if (key := SORT_KEYS[order](row)) is not None}
    qualified = {row.member for row in board.rows if row.hands >= min_hands}
    places = ranking.in_places({who: key for who, key in keys.items() if who in qualified})
    for row in board.rows:
        row.rank = places.get(row.member)
    board.rows.sort(
        key=lambda row: (row.member in places, row.member in keys, keys.get(row.member, 0)),
        reverse=True,
    )
