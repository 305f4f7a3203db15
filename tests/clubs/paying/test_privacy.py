import io
import json
import zipfile

import pytest
from django.test import Client

from scorekeeper.clubs import services
from scorekeeper.clubs.club_file import read_club, store_club
from scorekeeper.clubs.models import Member
from scorekeeper.clubs.paying.services import save_details
from scorekeeper.common.errors import Refused
from tests.clubs.paying.support import IBAN, STORED, private_in
from tests.support.routes import API, CLUB_API, LINKED_PAGES, OPEN_PAGES
from tests.support.scene import Scene


def text_in(response):
    if not zipfile.is_zipfile(file := io.BytesIO(response.content)):
        return response.content.decode("latin-1")
    with zipfile.ZipFile(file) as workbook:
        return str([workbook.read(name) for name in workbook.namelist()])


@pytest.mark.usefixtures("no_template_records")
@pytest.mark.parametrize("is_shared", [False, True])
@pytest.mark.slow
def test_a_watcher_finds_them_only_on_the_page_of_a_debt(db, is_shared):
    scene, client = Scene(), Client()
    if is_shared:
        services.add_evening(scene.club, scene.session)
        scene.parts["row"] = "debt-EUR-{debtor}-{member_id}".format(**scene.parts)
    routes = [route for route in (*LINKED_PAGES, *OPEN_PAGES) if not route.startswith("p/")]
    routes += [f"s/<str:link>/export/session.{extension}" for extension in ("json", "xlsx")]
    answers = {
        route: client.get(scene.path(route, scene.watcher.get(route[:1], "")), follow=True)
        for route in routes
    }
    for route in (*API, CLUB_API):
        link = scene.keeper["c" if route == CLUB_API else "s"]
        answers[route] = client.get(scene.path(route), headers={"Authorization": f"Bearer {link}"})
    showing = {route for route, response in answers.items() if private_in(text_in(response))}
    assert showing == {"s/<str:link>/pay/<slug:row>/", "c/<str:link>/tab/pay/<slug:row>/"}


def test_the_pictures_are_the_same_without_them(db, client):
    scene = Scene()
    routes = ["c/<link>/tab/account.png", "c/<link>/export/board.png", "r/<link>/recap.png"]

    def pictures():
        return [client.get(scene.path(r, scene.watcher[r[0]])).content for r in routes]

    with_details = pictures()
    assert all(picture.startswith(b"\x89PNG") for picture in with_details)
    for member in Member.objects.all():
        save_details(member.club, member.pk, {})
    assert pictures() == with_details


@pytest.mark.storage
def test_the_organisers_file_carries_them_to_a_copy(staked, client):
    save_details(staked.club, staked.id("Anna"), STORED)
    document = json.loads(client.get(f"{staked.url}export/").content)
    anna = store_club(read_club(document)).members.get(name="Anna")
    assert (anna.payment_details, anna.details_changes.count()) == (STORED, 1)


def file_with(**details):
    return {"club_format": 1, "name": "Bar", "members": [{"name": "A", "payment_details": details}]}


def test_a_file_is_cleaned_as_typed_input_is(db):
    member = store_club(read_club(file_with(paypal="@anna", revolut=""))).members.get()
    assert member.payment_details == {"paypal": "https://paypal.me/anna"}


@pytest.mark.parametrize(
    "details", [{"paypal": "javascript:alert(1)"}, {"iban": IBAN}, {"venmo": "a"}, {"iban": 1}]
)
def test_a_file_with_wrong_details_is_refused_at_their_place(details):
    with pytest.raises(Refused) as refusal:
        read_club(file_with(**details))
    assert "members.1.payment_details" in refusal.value.field + refusal.value.message
