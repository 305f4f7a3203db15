"""The shape of a club file. An unknown field is refused, so that a typo is never ignored."""

from datetime import date
from decimal import Decimal
from typing import Any, Final, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from scorekeeper.common.numbers import PLACES
from scorekeeper.ranking import Formula, Places, Tie

from .. import limits
from ..models import Season

FORMAT: Final = 1


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class DefaultsPart(Part):
    variant: str = "chiamata"
    rules: dict[str, Any] = {}
    stake_cents: int | None = None
    currency: str = "EUR"
    coin_cents: int = 1
    cap_cents: int | None = None
    kitty: bool = False


class MemberPart(Part):
    name: str
    status: Literal["member", "guest", "retired"] = "member"
    spellings: list[str] = Field([], max_length=limits.SPELLINGS)


class SeasonPart(Part):
    name: str
    starts_on: date
    ends_on: date
    min_hands: int = 0
    place_points: list[int | float] = Field([], max_length=PLACES)
    attendance_points: int = 0
    drop_worst: int = 0
    planned_nights: int | None = None
    places: Places = Places.TABLE
    place_ties: list[Tie] = Field([], max_length=len(Tie))
    board_ties: list[Tie] = Field(list(Formula().board_ties), max_length=len(Tie))
    score_share: str = Field("0", pattern=r"^[0-9]{1,9}(\.[0-9]{1,20})?$")
    jokers: int = 0

    def as_season(self) -> Season:
        return Season(**dict(self) | {"score_share": Decimal(self.score_share)})


class TournamentPart(Part):
    """`places` has the same names as the evening's `results`."""

    title: str = ""
    places: dict[str, int] = Field(max_length=limits.MEMBERS)


class EveningPart(Part):
    """Has either `session` or `results`."""

    session: dict[str, Any] | None = None
    results: dict[str, int] | None = Field(default=None, max_length=limits.MEMBERS)
    tournament: TournamentPart | None = None
    night: date | None = None
    variant: str | None = None
    imported_as: date | None = None
    members: dict[str, str] = {}
    tab: Literal["open", "covered", "paid_elsewhere"] = "open"


class BonusPart(Part):
    name: str
    points: int | float
    note: str = ""


class NightPart(Part):
    date: date
    jokers: list[str] = Field(default=[], max_length=limits.MEMBERS, fail_fast=True)
    bonuses: list[BonusPart] = Field(default=[], max_length=limits.BONUSES, fail_fast=True)


class PaymentPart(Part):
    """Null stands for the kitty. What it spent has neither person, and a `label`."""

    payer: str | None
    payee: str | None
    label: str = ""
    cents: int
    currency: str
    paid_at: AwareDatetime


class ClubPart(Part):
    club_format: Literal[1]
    name: str
    time_zone: str = "UTC"
    min_hands: int = 0
    defaults: DefaultsPart = DefaultsPart()
    members: list[MemberPart] = Field([], max_length=limits.MEMBERS, fail_fast=True)
    households: list[list[str]] = Field([], max_length=limits.MEMBERS, fail_fast=True)
    seasons: list[SeasonPart] = Field([], max_length=limits.SEASONS, fail_fast=True)
    evenings: list[EveningPart] = Field([], max_length=limits.EVENINGS, fail_fast=True)
    nights: list[NightPart] = Field([], max_length=limits.BONUSES, fail_fast=True)
    payments: list[PaymentPart] = Field([], max_length=limits.PAYMENTS, fail_fast=True)
