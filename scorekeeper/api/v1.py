"""The routes under /api/v1/. docs/reference/api.md describes them."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja import NinjaAPI, Status
from ninja.openapi.schema import OpenAPISchema

from scorekeeper.common.errors import Missing
from scorekeeper.common.idempotency import Guard, digest
from scorekeeper.common.models import snapshot
from scorekeeper.play import services
from scorekeeper.play.roster import Roster
from scorekeeper.play.services import Saved
from scorekeeper.play.services.uncounted_hands import UNCOUNTED
from scorekeeper.scoring import VARIANTS

from . import answers, bodies, clubs, tournaments
from .credentials import SessionLink, visit_of
from .errors import handle_errors
from .parameters import Key, SecretKey, Seen, for_reading, for_writing, or_error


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
api.add_router("", tournaments.router)


@api.get("/variants", auth=None, response=list[answers.VariantFacts])
def list_variants(request: HttpRequest) -> list[answers.VariantFacts]:
    return [answers.variant_facts(variant) for variant in VARIANTS.values()]


@api.post(
    "/sessions",
    auth=None,
    response=or_error(201, answers.Links, 413, 422),
    openapi_extra=bodies.SESSION_BODY,
)
def create_session(request: HttpRequest, key: SecretKey = None) -> Status[answers.Links]:
    body = bodies.body_of(request)
    data = bodies.read_new_session(body)
    session = services.store_session(data, digest("api", key, body) if key else "")
    links = answers.Links(keeper_link=session.keeper_link, watch_link=session.watch_link)
    return Status(201, links)


# Reads take a snapshot, so that an answer is true of the one version that it names.
@api.get("/session", response=for_reading(answers.SessionFacts))
def read_session(request: HttpRequest) -> answers.SessionFacts:
    visit = visit_of(request)
    with snapshot(visit.session) as session:
        return answers.session_facts(session, can_write=visit.is_keeper)


@api.get("/session/standings", response=for_reading(answers.Standings))
def read_standings(request: HttpRequest) -> answers.Standings:
    with snapshot(visit_of(request).session) as session:
        return answers.standings_of(session)


@api.get(
    "/session/settlement",
    response=for_reading(answers.Settlement),
    by_alias=True,
    exclude_unset=True,
)
def read_settlement(request: HttpRequest) -> answers.Settlement:
    with snapshot(visit_of(request).session) as session:
        return answers.money_of(session)


@api.get("/session/hands", response=for_reading(answers.Hands))
def list_hands(request: HttpRequest) -> answers.Hands:
    with snapshot(visit_of(request).session) as session:
        return answers.hands_of(session)


@api.post(
    "/session/hands",
    response=for_writing(201) | {202: answers.Written},
    openapi_extra=bodies.ROW_BODY,
)
def add_hand(
    request: HttpRequest, key: Key = None, version: Seen = None
) -> Status[answers.Written]:
    session, body = visit_of(request).session, bodies.body_of(request)

    def add(guard: Guard) -> Saved:
        entry, note = bodies.read_hand(body, Roster(session))
        return services.add_hand(session, entry, guard, note=note)

    written = _once(request, add, key, version, body)
    changes = session.changes.filter(version=written.version, topic=UNCOUNTED.name)
    return Status(
        202 if (session.host or session.is_withdrawn) and changes.exists() else 201, written
    )


@api.put("/session/hands/{id}", response=for_writing(200), openapi_extra=bodies.ROW_BODY)
def correct_hand(
    request: HttpRequest, id: str, key: Key = None, version: Seen = None
) -> answers.Written:
    session, body = visit_of(request).session, bodies.body_of(request)

    def correct(guard: Guard) -> Saved:
        entry, note = bodies.read_hand(body, Roster(session))
        return services.correct_hand(session, id, entry, guard, note=note)

    return _once(request, correct, key, version, body, id)


@api.delete("/session/hands/{id}", response=for_writing(200))
def remove_hand(
    request: HttpRequest, id: str, key: Key = None, version: Seen = None
) -> answers.Written:
    session = visit_of(request).session
    return _once(request, lambda g: services.remove_hand(session, id, g), key, version, None, id)


@api.get("/session/costs", response=for_reading(answers.Costs))
def list_costs(request: HttpRequest) -> answers.Costs:
    with snapshot(visit_of(request).session) as session:
        return answers.costs_of(session)


@api.post("/session/costs", response=for_writing(201), openapi_extra=bodies.COST_BODY)
def add_cost(request: HttpRequest, key: Key = None) -> Status[answers.Written]:
    session, body = visit_of(request).session, bodies.body_of(request)

    def add(guard: Guard) -> Saved:
        return services.save_cost(session, bodies.read_shared_cost(body, Roster(session)), guard)

    return Status(201, _once(request, add, key, None, body))


@api.delete("/session/costs/{cost}", response=for_writing(200))
def remove_cost(
    request: HttpRequest, cost: str, key: Key = None, version: Seen = None
) -> answers.Written:
    def remove(guard: Guard) -> Saved:
        saved = services.remove_cost(visit_of(request).session, cost, guard)
        if saved.change is None:
            raise Missing
        return saved

    return _once(request, remove, key, version, None, cost)


@api.put(
    "/session/households",
    response=for_writing(200, answers.Versioned),
    openapi_extra=bodies.HOUSEHOLDS_BODY,
)
def set_households(
    request: HttpRequest, key: Key = None, version: Seen = None
) -> answers.Versioned:
    session, body = visit_of(request).session, bodies.body_of(request)

    def write(guard: Guard) -> Saved:
        return services.set_households(
            session, bodies.read_households(body, Roster(session)), guard
        )

    return answers.Versioned(version=_once(request, write, key, version, body).version)


def _once(
    request: HttpRequest,
    write: Callable[[Guard], Saved],
    key: str | None,
    version: int | None,
    body: object,
    uid: str = "",
) -> answers.Written:
    guard = Guard(f"api {key}" if key else "", digest(request.method, uid, body), version)
    # Looked up first, because a resend may name somebody who has been renamed since.
    saved = services.saved_before(visit_of(request).session, guard) or write(guard)
    if saved.change is None:
        return answers.Written(id=uid, version=saved.session.version)
    return answers.Written(id=saved.change.uid, version=saved.change.version)
