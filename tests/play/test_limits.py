import html
import sys

import pytest

from scorekeeper.common.errors import Refused
from scorekeeper.play import limits, services
from scorekeeper.play.models import Session
from scorekeeper.play.session_data import SharedCost
from tests.exchange.oversized import FILES, peak_megabytes, upload
from tests.support.forms import text_of
from tests.support.play import FIVE
from tests.support.sessions import A, B, new_session, won

MOST_MEGABYTES = 450


def test_costly_files_are_refused_in_words_within_a_cap_on_memory(server):
    for name, (make, words) in FILES.items():
        response = upload(server, make())
        assert (response.status_code, words in html.unescape(response.text)) == (422, True), name
        if sys.platform == "linux":
            assert peak_megabytes(server.process.pid) < MOST_MEGABYTES, name
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("names", "words"),
    [(["x" * 41, *FIVE], "longer than 40 characters"), (["a"] * 50_000, "at most 30 people")],
)
def test_names_past_a_limit_start_no_session(db, client, names, words):
    response = client.post("/new/", {"variant": "chiamata", "names": ",".join(names)})
    assert words in text_of(response)
    assert not Session.objects.exists()


@pytest.mark.parametrize(
    ("limit", "write"),
    [
        ("ROWS", lambda session: services.add_hand(session, won())),
        ("CHANGES", lambda session: services.add_hand(session, won())),
        ("COSTS", lambda session: services.save_cost(session, SharedCost("", A, 1, (B,)))),
        ("PAYMENTS", lambda session: services.add_payment(session, A, B, 1)),
    ],
)
def test_a_full_session_takes_no_more_but_its_link_can_be_replaced(db, monkeypatch, limit, write):
    monkeypatch.setattr(limits, "ROWS", 3 if limit == "ROWS" else limits.ROWS)
    monkeypatch.setattr(limits, "CHANGES", 3 if limit == "CHANGES" else limits.CHANGES)
    session, most = new_session(stake=50), getattr(limits, limit)
    for _ in range(most):
        write(session)
    with pytest.raises(Refused, match=rf"at most {most}|is full"):
        write(session)
    assert services.replace_link(session, keeper=True).session.version == most + 1


def test_arrivals_stop_at_the_most_people_that_a_session_holds(db):
    session = new_session()
    for number in range(limits.PLAYERS - len(FIVE)):
        services.arrange_table(session, [*FIVE, f"Guest {number}"])
    with pytest.raises(Refused, match="at most 30 people"):
        services.arrange_table(session, [*FIVE, "One more"])
