import pytest

from scorekeeper.clubs.access import ClubVisit
from scorekeeper.common.links import link_kinds
from scorekeeper.play.access import SessionVisit
from tests.clubs.support import Circle
from tests.support.routes import served_routes
from tests.support.sessions import new_session

pytestmark = pytest.mark.django_db


def test_every_address_with_a_link_belongs_to_a_declared_kind():
    prefixes = {f"/{route.partition('<')[0]}" for route in served_routes() if ":link>" in route}
    assert set(link_kinds()) == prefixes == {"/s/", "/r/", "/c/", "/t/", "/k/", "/p/"}


@pytest.mark.parametrize(
    ("kind", "make"), [(SessionVisit, new_session), (ClubVisit, lambda: Circle().club)]
)
def test_a_phone_lists_each_once_by_its_best_link_and_the_latest_first(client, kind, make):
    first, second = make(), make()
    for link in (first.keeper_link, second.watch_link, first.watch_link):
        client.get(kind.url_of(link))
    visits = kind.remembered(client.get("/").wsgi_request)
    assert [visit.link for visit in visits] == [first.keeper_link, second.watch_link]
