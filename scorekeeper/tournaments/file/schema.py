"""The shape of a tournament file. What fits together is checked while reading it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from scorekeeper.common.formats import read_amount
from scorekeeper.common.numbers import PLACES
from scorekeeper.exchange.schema import (
    Amount,
    ByName,
    Name,
    Names,
    RuleChoices,
    Strict,
    TieName,
    Time,
)
from scorekeeper.play import limits as session_limits
from scorekeeper.ranking import Tie

from .. import limits
from ..services.setup import Setup

FORMAT = 1
USUAL = Setup()
MOST_TABLES = limits.ENTRANTS // 5


class EndingFields(Strict):
    kind: Literal["clock", "hands", "deals"]
    value: int


class SetupFields(Strict):
    """The settings, which the API takes too."""

    variant: Name
    title: str = ""
    rules: RuleChoices | None = None
    rounds: int = USUAL.planned_rounds
    final: int | None = None
    ending: EndingFields | None = None
    place_points: list[int | float] = Field([*USUAL.place_points], max_length=PLACES)
    place_ties: list[TieName] = Field([], max_length=len(Tie))
    fee: Amount | None = None
    currency: Name = USUAL.currency
    prizes: list[int | Name] = Field([*USUAL.prizes], max_length=limits.PRIZES)
    time_zone: Name = USUAL.time_zone
    starts_at: Time | None = None
    place: str = ""
    format: Literal["knockout", "groups"] | None = None
    groups: int | None = None
    qualify: int = USUAL.qualify
    third_place: bool = False
    tables: int | None = None

    def setup(self) -> Setup:
        fee = None if self.fee is None else read_amount(str(self.fee)[:100], "fee", self.currency)
        return Setup(
            title=self.title,
            variant=self.variant,
            rules=self.rules or {},
            planned_rounds=self.rounds,
            final=self.final,
            ending=self.ending.kind if self.ending else USUAL.ending,
            length=self.ending.value if self.ending else USUAL.length,
            place_points=self.place_points,
            place_ties=self.place_ties,
            fee_cents=fee,
            currency=self.currency,
            prizes=self.prizes,
            time_zone=self.time_zone,
            starts_at=self.starts_at,
            place=self.place,
            format=self.format or "",
            groups=self.groups,
            qualify=self.qualify,
            third_place=self.third_place,
            tables=self.tables,
        )


class SideFields(Strict):
    name: Name
    players: Names = []


class EntrantFields(SideFields):
    paid: bool = False
    withdrawn: bool = False
    never_came: bool = False
    excused_from: int | None = None


class PenaltyFields(Strict):
    name: Name
    points: int | float
    note: str = ""


class SheetFields(Strict):
    session: dict[str, Any] | None = None
    late: list[Any] = Field([], max_length=session_limits.ROWS)


class TableFields(SheetFields):
    entrants: Names
    paper: ByName = {}


class UndoneFields(SheetFields):
    round: int
    table: int
    session: dict[str, Any]


class MatchFields(SheetFields):
    id: str | None = Field(None, pattern=r"^(k[0-9]{1,2}-[0-9]{1,3}|third)$")
    sides: list[Name] = Field(min_length=2, max_length=2)
    games_to_win: int | None = None
    games: Annotated[list[int], Field(min_length=2, max_length=2)] | None = None
    source: Literal["sheet", "typed", "walkover", "forfeit"] | None = None
    table: int | None = None
    called: bool = False
    restarted: bool = False


class RoundFields(Strict):
    ending: EndingFields | None = None
    started_at: Time | None = None
    closed_at: Time | None = None
    tables: list[TableFields] = Field([], max_length=MOST_TABLES, fail_fast=True)
    draw: list[Annotated[list[Name | None], Field(max_length=limits.ENTRANTS)]] = Field(
        [], max_length=limits.ENTRANTS, fail_fast=True
    )
    tie_order: list[Name] = Field([], max_length=limits.ENTRANTS, fail_fast=True)


class TournamentFields(SetupFields):
    tournament_format: int
    entrants: list[EntrantFields] = Field(max_length=limits.ENTRANTS, fail_fast=True)
    penalties: list[PenaltyFields] = Field([], max_length=limits.PENALTIES, fail_fast=True)
    draws: list[RoundFields] = Field([], max_length=limits.ROUNDS + 1, fail_fast=True)
    matches: list[MatchFields] = Field([], max_length=limits.MATCHES, fail_fast=True)
    undone: list[UndoneFields] = Field([], max_length=limits.MATCHES, fail_fast=True)
    paused: bool = False
    created_at: Time | None = None
    ended_at: Time | None = None
