"""The routes under /api/v1/. docs/api.md describes them."""

from collections.abc import Callable
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Header, NinjaAPI, Query, Status
from ninja.openapi.schema import OpenAPISchema

from scorekeeper.common.errors import Missing
from scorekeeper.common.idempotency import Guard, digest
from scorekeeper.common.models import locked
from scorekeeper.play import services
from scorekeeper.play.roster import Roster
from scorekeeper.play.services import Receipt
from scorekeeper.scoring import VARIANTS

from . import answers, bodies, clubs
from .credentials import SessionLink, visit_of
from .errors import handle_errors

KEY = "Idempotency-Key"
Key = Annotated[
    str | None,
    Header(alias=KEY, max_length=200, description="With the same key, a write happens once."),
]
# Whoever repeats this key gets the keeper's link, so a short one would be a weak password.
SecretKey = Annotated[
    str | None,
    Header(alias=KEY, min_length=16, max_length=200, description="Random and secret: a UUID."),
]
Seen = Annotated[
    int | None,
    Query(ge=0, le=2**31 - 1, description="The version last read. Newer changes give a 409."),
]


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"] |= bodies.body_schemas()
        return schema

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)


api = Api(title="Scorekeeper", version="1", urls_namespace="api", docs_url=None, auth=SessionLink())
handle_errors(api)
api.add_router("/club", clubs.router)


def _or_error(status: int, answer: object, *errors: int) -> dict[int, Any]:
    return {status: answer} | dict.fromkeys((*errors, 429, 503), answers.Error)


def _read(answer: object) -> dict[int, Any]:
    return _or_error(200, answer, 401, 404)


def _written(status: int, answer: object = answers.Written) -> dict[int, Any]:
    return _or_error(status, answer, 401, 403, 404, 409, 410, 413, 422)


@api.get("/variants", auth=None, response=list[answers.VariantFacts])
def list_variants(request: HttpRequest) -> list[answers.VariantFacts]:
    return [answers.variant_facts(variant) for variant in VARIANTS.values()]


@api.post(
    "/sessions",
    auth=None,
    response=_or_error(201, answers.Links, 413, 422),
    openapi_extra=bodies.SESSION_BODY,
)
def create_session(request: HttpRequest, key: SecretKey = None) -> Status[answers.Links]:
    body = bodies.body_of(request)
    evening = bodies.read_new_session(body)
    session = services.store_evening(evening, digest("api", key, body) if key else "")
    links = answers.Links(keeper_link=session.keeper_link, watch_link=session.watch_link)
    return Status(201, links)


# Reads take the session's lock, so that an answer is true of the one version that it names.
@api.get("/session", response=_read(answers.SessionFacts))
def read_session(request: HttpRequest) -> answers.SessionFacts:
    visit = visit_of(request)
    with locked(visit.session) as session:
        return answers.session_facts(session, can_write=visit.is_keeper)


@api.get("/session/standings", response=_read(answers.Standings))
def read_standings(request: HttpRequest) -> answers.Standings:
    with locked(visit_of(request).session) as session:
        return answers.standings_of(session)


@api.get(
    "/session/settlement", response=_read(answers.Settlement), by_alias=True, exclude_unset=True
)
def read_settlement(request: HttpRequest) -> answers.Settlement:
    with locked(visit_of(request).session) as session:
        return answers.money_of(session)


@api.get("/session/hands", response=_read(answers.Hands))
def list_hands(request: HttpRequest) -> answers.Hands:
    with locked(visit_of(request).session) as session:
        return answers.hands_of(session)


@api.post("/session/hands", response=_written(201), openapi_extra=bodies.ROW_BODY)
def add_hand(
    request: HttpRequest, key: Key = None, version: Seen = None
) -> Status[answers.Written]:
    session, body = visit_of(request).session, bodies.body_of(request)

    def add(guard: Guard) -> Receipt:
        entry, note = bodies.read_hand(body, Roster(session))
        return services.add_hand(session, entry, guard, note=note)

    return Status(201, _once(request, add, key, version, body))


@api.put("/session/hands/{id}", response=_written(200), openapi_extra=bodies.ROW_BODY)
def correct_hand(
    request: HttpRequest, id: str, key: Key = None, version: Seen = None
) -> answers.Written:
    session, body = visit_of(request).session, bodies.body_of(request)

    def correct(guard: Guard) -> Receipt:
        entry, note = bodies.read_hand(body, Roster(session))
        return services.correct_hand(session, id, entry, guard, note=note)

    return _once(request, correct, key, version, body, id)


@api.delete("/session/hands/{id}", response=_written(200))
def remove_hand(
    request: HttpRequest, id: str, key: Key = None, version: Seen = None
) -> answers.Written:
    session = visit_of(request).session
    return _once(request, lambda g: services.remove_hand(session, id, g), key, version, None, id)


@api.get("/session/costs", response=_read(answers.Costs))
def list_costs(request: HttpRequest) -> answers.Costs:
    with locked(visit_of(request).session) as session:
        return answers.costs_of(session)


@api.post("/session/costs", response=_written(201), openapi_extra=bodies.COST_BODY)
def add_cost(request: HttpRequest, key: Key = None) -> Status[answers.Written]:
    session, body = visit_of(request).session, bodies.body_of(request)

    def add(guard: Guard) -> Receipt:
        return services.save_cost(session, bodies.read_shared_cost(body, Roster(session)), guard)

    return Status(201, _once(request, add, key, None, body))


@api.delete("/session/costs/{cost}", response=_written(200))
def remove_cost(
    request: HttpRequest, cost: str, key: Key = None, version: Seen = None
) -> answers.Written:
    def remove(guard: Guard) -> Receipt:
        receipt = services.remove_cost(visit_of(request).session, cost, guard)
        if receipt.change is None:
            raise Missing
        return receipt

    return _once(request, remove, key, version, None, cost)


@api.put(
    "/session/households",
    response=_written(200, answers.Versioned),
    openapi_extra=bodies.HOUSEHOLDS_BODY,
)
def set_households(
    request: HttpRequest, key: Key = None, version: Seen = None
) -> answers.Versioned:
    session, body = visit_of(request).session, bodies.body_of(request)

    def write(guard: Guard) -> Receipt:
        return services.set_households(
            session, bodies.read_households(body, Roster(session)), guard
        )

    return answers.Versioned(version=_once(request, write, key, version, body).version)


def _once(
    request: HttpRequest,
    write: Callable[[Guard], Receipt],
    key: str | None,
    version: int | None,
    body: object,
    uid: str = "",
) -> answers.Written:
    guard = Guard(f"api {key}" if key else "", digest(request.method, uid, body), version)
    # Looked up first, because a resend may name somebody who has been renamed since.
    receipt = services.earlier_receipt(visit_of(request).session, guard) or write(guard)
    if receipt.change is None:
        return answers.Written(id=uid, version=receipt.session.version)
    return answers.Written(id=receipt.change.uid, version=receipt.change.version)
