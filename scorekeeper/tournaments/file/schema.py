"""The shape of a tournament file. What fits together is checked while reading it."""

from typing import Any, Literal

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
    kind: Literal["clock", "hands"]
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
    prizes: list[int] = Field([*USUAL.prizes], max_length=limits.PRIZES)
    time_zone: Name = USUAL.time_zone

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
        )


class EntrantFields(Strict):
    name: Name
    paid: bool = False
    withdrawn: bool = False
    excused_from: int | None = None


class PenaltyFields(Strict):
    name: Name
    points: int | float
    note: str = ""


class TableFields(Strict):
    entrants: Names
    session: dict[str, Any] | None = None
    paper: ByName = {}
    late: list[Any] = Field([], max_length=session_limits.ROWS)


class RoundFields(Strict):
    ending: EndingFields | None = None
    started_at: Time | None = None
    closed_at: Time | None = None
    tables: list[TableFields] = Field(max_length=MOST_TABLES, fail_fast=True)


class TournamentFields(SetupFields):
    tournament_format: int
    entrants: list[EntrantFields] = Field(max_length=limits.ENTRANTS, fail_fast=True)
    penalties: list[PenaltyFields] = Field([], max_length=limits.PENALTIES, fail_fast=True)
    draws: list[RoundFields] = Field([], max_length=limits.ROUNDS + 1, fail_fast=True)
    created_at: Time | None = None
    ended_at: Time | None = None
