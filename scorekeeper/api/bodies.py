"""Request bodies. The session file's reader checks them, so both refuse in the same words."""

from dataclasses import replace
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema

from scorekeeper.common.errors import Refused
from scorekeeper.common.names import not_at_table
from scorekeeper.exchange import schema
from scorekeeper.exchange.json_text import load_json
from scorekeeper.exchange.json_validation import validated
from scorekeeper.exchange.session_file import KINDS, from_document, read_cost, read_row
from scorekeeper.play.entry_json import renamed, to_record
from scorekeeper.play.roster import Roster
from scorekeeper.play.session_data import SessionData, SharedCost
from scorekeeper.scoring import Entry
from scorekeeper.tournaments.file.schema import SetupFields, SideFields
from scorekeeper.tournaments.limits import ENTRANTS

REFERENCE = "#/components/schemas/{model}"


class NewSession(schema.Strict):
    """These fields mean what they do in the session file."""

    variant: schema.Name
    players: schema.Names
    rules: schema.RuleChoices | None = None
    title: str = ""
    stake: schema.Amount | None = None
    currency: schema.Name = "EUR"
    time_zone: schema.Name = "UTC"
    played_on: schema.Day | None = None
    kitty: bool = False
    for_drinks: bool = False
    households: schema.Households = []


class NewHouseholds(schema.Strict):
    households: schema.Households


class NewTournament(SetupFields):
    """These fields mean what they do in the tournament file."""

    entrants: list[schema.Name | SideFields] = Field(max_length=ENTRANTS, fail_fast=True)


class MatchResult(schema.Strict):
    games: Annotated[list[int], Field(min_length=2, max_length=2)] | None = Field(
        None, description="In the order of the match's `sides`."
    )
    walkover: schema.Name | None = Field(None, description="The winner's name.")
    set_aside: bool = Field(False, description="Agrees to set later matches aside.")


class NextRound(schema.Strict):
    qualifiers: list[schema.Name] | None = Field(
        None, max_length=ENTRANTS, description="Who wins a tie. Without it, lots decide."
    )


ROWS: tuple[type[BaseModel], ...] = (*KINDS.values(), schema.DealFields)


def _body(
    models: tuple[type[BaseModel], ...], example: object, required: bool = True
) -> dict[str, Any]:
    choices = [{"$ref": REFERENCE.format(model=model.__name__)} for model in models]
    content = {"schema": choices[0] if len(choices) == 1 else {"anyOf": choices}}
    media = {"application/json": content | {"example": example}}
    return {"requestBody": {"required": required, "content": media}}


SESSION_BODY = _body(
    (NewSession,), {"variant": "chiamata", "players": ["Anna", "Bruno", "Carla", "Dario", "Elena"]}
)
ROW_BODY = _body(ROWS, {"caller": "Anna", "partners": ["Carla"], "result": "won"})
COST_BODY = _body(
    (schema.CostFields,), {"label": "Wine", "payer": "Anna", "amount": "12.00", "losers": 2}
)
HOUSEHOLDS_BODY = _body((NewHouseholds,), {"households": [["Anna", "Bruno"]]})
TOURNAMENT_BODY = _body(
    (NewTournament,),
    {"variant": "chiamata", "entrants": ["Anna", "Bruno", "Carla", "Dario", "Elena"]},
)
ROUND_BODY = _body((NextRound,), {}, required=False)
RESULT_BODY = _body((MatchResult,), {"games": [1, 0]})


def body_schemas() -> dict[str, Any]:
    """What the bodies above refer to."""
    models: tuple[type[BaseModel], ...] = (NewSession, NewHouseholds, schema.CostFields, *ROWS)
    models += (NewTournament, NextRound, MatchResult)
    _keys, found = models_json_schema([(m, "validation") for m in models], ref_template=REFERENCE)
    return dict(found["$defs"])


def body_of(request: HttpRequest) -> object:
    if not request.body.strip():
        raise Refused("empty", _("The request has no body."))
    return load_json(request.body)


def read_new_session(body: object) -> SessionData:
    fields = validated(NewSession, body).model_dump()
    return from_document({"format": schema.FORMAT, "hands": [], **fields})


def _key(roster: Roster, name: str, field: str) -> str:
    if person := roster.find(name):
        return person.key
    raise not_at_table(name, field)


def read_shared_cost(body: object, roster: Roster) -> SharedCost:
    cost = read_cost(validated(schema.CostFields, body), roster.session.currency)
    sharers = tuple(_key(roster, name, "sharers") for name in cost.sharers)
    return replace(cost, payer=_key(roster, cost.payer, "payer"), sharers=sharers)


def read_households(body: object, roster: Roster) -> list[list[str]]:
    households = validated(NewHouseholds, body).households
    return [[_key(roster, name, "households") for name in home] for home in households]


def read_hand(body: object, roster: Roster) -> tuple[Entry, str]:
    """An entry that names people by their keys, and its note."""
    entry, note = read_row(body)
    record = to_record(entry)

    def key_of(name: str) -> str:
        fields = (field for field, value in record.items() if _names(value, name))
        return _key(roster, name, next(fields, ""))

    keyed = renamed(entry, key_of)
    for field, value in to_record(keyed).items():
        if isinstance(value, dict) and len(value) < len(record[field]):
            raise Refused("named_twice", _("A player is named twice."), field)
    return keyed, note


def _names(value: object, name: str) -> bool:
    return name in value if isinstance(value, list | dict) else value == name
