"""What the API answers. People are named by their names, and money is in cents."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from scorekeeper import settling
from scorekeeper.exchange.session_file import write_row
from scorekeeper.play.entry_json import renamed
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.settlement import settlement_of
from scorekeeper.play.wording.reasons import explain
from scorekeeper.scoring import Variant, make_rules, rules_as_dict


class Error(BaseModel):
    error: str = Field(description="A stable code.")
    message: str = Field(description="A sentence in the language of Accept-Language.")
    field: str = Field("", description="The field at fault, or empty.")


class VariantFacts(BaseModel):
    key: str
    name: str
    other_names: list[str]
    people: list[int] = Field(description="The numbers of people that a table can have.")
    calling: bool = Field(description="Whether a hand has a caller; if not, sides are fixed.")
    rules: dict[str, Any] = Field(description="Every house rule on offer, with its default.")


class Links(BaseModel):
    keeper_link: str
    watch_link: str


class Versioned(BaseModel):
    version: int = Field(description="Rises with every change to the session.")


class SessionFacts(Versioned):
    can_write: bool
    variant: str
    title: str
    rules: dict[str, Any]
    players: list[str] = Field(description="Everybody who took part, in order of arrival.")
    seats: list[str] = Field(description="Who is at the table now, in order of play.")
    dealer: str = Field(description="Who deals the next hand.")
    stake: str | None
    currency: str
    time_zone: str
    started_at: datetime
    ended_at: datetime | None


class HandFacts(BaseModel):
    id: str
    number: int
    row: dict[str, Any] = Field(description="What was entered, as a row of the session file.")
    payouts: dict[str, int] = Field(description="For those who took part.")
    explanation: str
    played_at: datetime | None


class Hands(Versioned):
    hands: list[HandFacts]


class Written(Versioned):
    id: str = Field(description="The hand's id, which stays when other hands come and go.")


class Standing(BaseModel):
    place: int
    name: str
    total: int


class Standings(Versioned):
    standings: list[Standing]


class Transfer(BaseModel):
    payer: str = Field(serialization_alias="from")
    payee: str = Field(serialization_alias="to")
    cents: int = Field(description="What is still to pay.")


class Settlement(Versioned):
    currency: str
    balances: dict[str, int] = Field(description="Cents won or lost, before any payments.")
    transfers: list[Transfer]


def variant_facts(variant: Variant) -> VariantFacts:
    return VariantFacts(
        key=variant.key,
        name=variant.name,
        other_names=list(variant.other_names),
        people=list(variant.people),
        calling=variant.is_calling,
        rules=rules_as_dict(variant, make_rules(variant)),
    )


def session_facts(session: Session, *, can_write: bool) -> SessionFacts:
    roster = Roster(session)
    return SessionFacts(
        version=session.version,
        can_write=can_write,
        variant=session.variant,
        title=session.title,
        rules=session.rule_sets[session.rule_set],
        players=[person.name for person in roster.people],
        seats=[person.name for person in roster.each(session.seats)],
        dealer=roster[session.dealer].name,
        stake=settling.format_amount(session.stake_cents) if session.stake_cents else None,
        currency=session.currency,
        time_zone=session.time_zone,
        started_at=session.started_at,
        ended_at=session.ended_at,
    )


def hands_of(session: Session) -> Hands:
    names = Roster(session).names
    hands = [
        HandFacts(
            id=hand.uid,
            number=hand.position,
            row=write_row(renamed(hand.entry, names.__getitem__), hand.note),
            payouts={names[key]: payout for key, payout in hand.payouts.items()},
            explanation=explain(hand.explanation),
            played_at=hand.played_at,
        )
        for hand in session.hands.whole()
    ]
    return Hands(version=session.version, hands=hands)


def standings_of(session: Session) -> Standings:
    places = [
        Standing(place=p.place, name=p.person.name, total=p.total) for p in Roster(session).ranking
    ]
    return Standings(version=session.version, standings=places)


def money_of(session: Session) -> Settlement:
    names = Roster(session).names
    settled = settlement_of(session) or settling.Settlement({}, (), ())
    return Settlement(
        version=session.version,
        currency=session.currency,
        balances={names[key]: account.balance_cents for key, account in settled.accounts.items()},
        transfers=[
            Transfer(payer=names[each.payer], payee=names[each.payee], cents=each.remaining_cents)
            for each in settled.transfers
            if each.remaining_cents
        ],
    )
