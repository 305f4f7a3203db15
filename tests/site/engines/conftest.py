from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.site.engines import firefox, programs, webkit
from tests.site.engines.errors import listen_on_every_page
from tests.site.engines.relay import Relay

ENGINES = {"WebKit": webkit, "Firefox": firefox}


@pytest.fixture(params=ENGINES)
def engine(request, monkeypatch):
    if missing := programs.missing(request.param):
        pytest.skip(f"Not tested in {request.param}: no {', '.join(missing)}. Run `make engines`.")
    # Selenium must neither download a driver nor report its use.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    return ENGINES[request.param]


@pytest.fixture
def two_phones(engine, new_server, tmp_path_factory):
    """Two browsers that share nothing, each with a relay of its own."""
    server = new_server(start=False)
    listen_on_every_page(server)
    server.start(wait=False)
    homes = [tmp_path_factory.mktemp("phone") for _ in range(2)]
    with ExitStack() as stack:
        relays = [stack.enter_context(Relay(server.port)) for _ in homes]
        with ThreadPoolExecutor() as pool:
            phones = list(pool.map(stack.enter_context, map(engine.open_phone, homes, relays)))
        server.wait_until_up()
        yield phones
