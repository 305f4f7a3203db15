"""The shape of a club file. An unknown field is refused, so that a typo is never ignored."""

from datetime import date
from typing import Any, Final, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from .. import limits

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


class MemberPart(Part):
    name: str
    status: Literal["member", "guest", "retired"] = "member"
    spellings: list[str] = Field([], max_length=limits.SPELLINGS)


class SeasonPart(Part):
    name: str
    starts_on: date
    ends_on: date
    min_hands: int = 0
    place_points: list[int] = Field([], max_length=limits.PLACES)
    attendance_points: int = 0
    drop_worst: int = 0


class EveningPart(Part):
    session: dict[str, Any]
    members: dict[str, str] = {}
    tab: Literal["open", "covered", "paid_elsewhere"] = "open"


class PaymentPart(Part):
    payer: str
    payee: str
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
    seasons: list[SeasonPart] = Field([], max_length=limits.SEASONS, fail_fast=True)
    evenings: list[EveningPart] = Field([], max_length=limits.EVENINGS, fail_fast=True)
    payments: list[PaymentPart] = Field([], max_length=limits.PAYMENTS, fail_fast=True)
