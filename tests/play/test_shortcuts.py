"""The quick paths give what the ordinary ones give."""

import pytest
from django.http import QueryDict
from django.utils import translation

from scorekeeper.play import services
from scorekeeper.play.forms.panel import Purpose, entry_fields
from scorekeeper.play.models import quick
from scorekeeper.play.roster import Roster
from scorekeeper.scoring import VARIANTS, Deal, Void
from tests.support.play import FIVE, NINE
from tests.support.sessions import fresh, hands_of, new_session, won

pytestmark = pytest.mark.django_db


def stored(instance):
    if instance is None:
        return None
    values = {field.attname: getattr(instance, field.attname) for field in instance._meta.fields}
    return {name: (value, type(value)) for name, value in values.items()}


def whole(hand):
    return [
        stored(part) for part in (hand, *(getattr(hand, n, None) for n in ("contract", "outcome")))
    ]


@pytest.mark.storage
@pytest.mark.parametrize(
    ("variant", "people", "entry"),
    [("chiamata", 5, won(bid=70, points=120)), ("marianna", 2, Deal(points=(70, 50)))],
)
def test_plain_sql_reads_what_the_orm_reads(variant, people, entry):
    new_session()
    session = new_session(FIVE[:people], variant, stake=5)
    for row in (entry, entry, Void(), entry):
        change = services.add_hand(session, row).change
    services.end_session(session)
    session, last_change = fresh(session), session.changes.get(version=5)
    change.refresh_from_db()

    for link in (session.keeper_link, session.watch_link):
        assert stored(quick.session_by_link(link)) == stored(session)
    assert quick.session_by_link(session.recap_link) is None
    assert stored(quick.session_by_id(session.pk, lock=True)) == stored(session)
    assert stored(quick.change_by_key(session, change.key)) == stored(change)
    assert stored(quick.latest_change(session)) == stored(last_change)
    assert [quick.has_hand(session, uid) for uid in (change.uid, "none")] == [True, False]
    assert quick.numbered_names(session) == tuple(enumerate(FIVE[:people]))
    assert [*map(whole, quick.last_hands(session, 3))] == [*map(whole, hands_of(session)[:0:-1])]


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("key", VARIANTS)
def test_the_stencilled_form_equals_the_rendered_one(key, language):
    for first in ("Anna", "<b>\"&\ue000number\ue001'"):
        session = new_session([first, *NINE[1 : min(VARIANTS[key].people)]], key)
        table = (session.table, Roster(session), 12, Purpose(is_new=True))
        with translation.override(language):
            assert entry_fields(*table, QueryDict()) == entry_fields(*table, QueryDict("unused=1"))
