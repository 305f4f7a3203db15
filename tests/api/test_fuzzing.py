"""Requests drawn from the OpenAPI schema, valid and not, sent in-process with a keeper's link."""

from collections import Counter

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.exchange.evenings import FIVE, FUZZ, stored

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
HAND = {"caller": "Anna", "partners": ["Bruno"], "result": "won"}
NEW = {"variant": "chiamata", "players": FIVE}


@pytest.fixture
def schema():
    # As Django's test client does: closing would end the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def plausible(body):
    """Random names never sit at the table, so put real ones in to get past that check."""
    if "entrants" in body:
        return body | {
            "variant": "chiamata",
            "entrants": FIVE,
            "currency": "EUR",
            "time_zone": "UTC",
        }
    if "variant" in body:
        usable = {"households": [FIVE[:2]], "stake": "1", "currency": "EUR", "time_zone": "UTC"}
        return body | NEW | usable
    if "payer" in body:
        return body | {"payer": "Anna", "amount": "9", "sharers": [], "losers": 2}
    if "households" in body:
        return body | {"households": [FIVE[:2]]}
    real = HAND | {"dealer": "Carla", "called_out": "Anna", "out": []}
    for field in ("scores", "adjustment"):
        if isinstance(body.get(field), dict):
            real[field] = dict(zip(FIVE, body[field].values(), strict=False))
    return body | {field: real[field] for field in body.keys() & real.keys()}


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "sessions"),
        ("POST", "tournaments"),
        ("POST", "session/hands"),
        ("PUT", "session/hands/{id}"),
        ("DELETE", "session/hands/{id}"),
        ("POST", "session/costs"),
        ("PUT", "session/households"),
    ],
)
@pytest.mark.slow
def test_no_write_gives_a_server_error_or_breaks_the_schema(schema, method, path):
    operation = schema[f"/api/v1/{path}"][method]
    reads = [found.ok() for found in schema.get_all_operations() if found.ok().method == "get"]
    statuses = Counter()
    # Any edit to the source reseeds the draws, and then all of them may be refused.
    body = {
        "sessions": NEW,
        "tournaments": {"entrants": []},
        "session/costs": {"payer": ""},
        "session/households": {"households": []},
    }
    sure = {"body": body.get(path, HAND), "media_type": "application/json"}
    sure = {} if method == "DELETE" else sure

    @settings(max_examples=30 * FUZZ, suppress_health_check=list(HealthCheck))
    @given(st.one_of([operation.as_strategy(mode) for mode in GenerationMode]), st.booleans())
    @example(operation.Case(**sure), True)
    def send(case, make_plausible):
        session = stored(stake="1", hands=[HAND])
        # The in-process transport asks for gzip, but does not unpack it.
        headers = {"Authorization": f"Bearer {session.keeper_link}", "Accept-Encoding": "identity"}
        if make_plausible and "{id}" in path:
            case.path_parameters = {"id": session.hands.get().uid}
        if make_plausible and isinstance(case.body, dict):
            case.body = plausible(case.body)
        response = case.call_and_validate(headers=headers, checks=CHECKS)
        statuses[response.status_code] += 1
        if response.status_code < 300:
            for read in reads:
                read.Case().call_and_validate(headers=headers, checks=CHECKS)

    send()
    print(method, path, dict(statuses))
    assert statuses[200] + statuses[201], statuses
