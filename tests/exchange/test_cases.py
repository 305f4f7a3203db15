import json
from io import StringIO

import pytest
from django.core.management import call_command

from scorekeeper.exchange.session_file import from_document, to_document
from scorekeeper.play import services
from scorekeeper.play.entry_json import renamed
from scorekeeper.play.roster import Roster
from scorekeeper.play.session_data import SessionData
from scorekeeper.play.settlement import settlement_of
from tests.support.cases import CASES, case_file, comparable, read_case


def stored_result(session):
    session.refresh_from_db()
    roster = Roster(session)

    def by_name(payouts):
        return {person.name: payouts.get(person.key, 0) for person in roster.columns}

    result = {
        "hands": [{"payouts": by_name(hand.payouts)} for hand in session.hands.whole()],
        "totals": by_name(session.totals),
    }
    if settlement := settlement_of(session):
        result["balances"] = {
            roster[k].name: a.balance_cents for k, a in settlement.accounts.items()
        }
        result["transfer_count"] = len(settlement.transfers)
    return result


def test_all_twenty_cases_are_here():
    assert len(CASES) == 20


@pytest.mark.parametrize("name", CASES)
def test_the_command_gives_each_case_its_result(name):
    output = StringIO()
    call_command("score", str(case_file(name)), "--json", stdout=output)
    assert comparable(json.loads(output.getvalue())) == read_case(name)[1]


@pytest.mark.storage
@pytest.mark.django_db
@pytest.mark.parametrize("name", CASES)
def test_each_case_gives_its_result_when_entered_hand_by_hand_and_when_copied(name):
    document, expected = read_case(name)
    evening = from_document(document)
    empty = SessionData(evening.variant, evening.players, evening.rules, evening.settings)
    session = services.store_session(empty)
    roster = Roster(session)
    for line in evening.rows:
        services.add_hand(session, renamed(line.entry, lambda name: roster.find(name).key))
    assert stored_result(session) == expected

    exported = json.loads(json.dumps(to_document(services.read_session(session))))
    assert stored_result(services.store_session(from_document(exported))) == expected
