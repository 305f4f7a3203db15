"""A person's list: how links get on it, its private link, searching and forgetting."""

import re

import pytest
from django.db import OperationalError
from django.test import Client

from scorekeeper.clubs import services as clubs
from scorekeeper.common import keyrings
from scorekeeper.common.http import COOKIE_SECONDS
from scorekeeper.common.models import Bookmark, Device, Keyring, new_link
from scorekeeper.play import services
from scorekeeper.play.models import SavedPreset, Session
from scorekeeper.tournaments.services import rounds
from tests.clubs.support import Circle, loose_session, won
from tests.play.support import text_of
from tests.support.scene import everything_stored, whole_text
from tests.support.sessions import fresh, new_session, url_of
from tests.tournaments.support import Hall

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def phone_with(*urls):
    client = Client()
    for url in (*urls, "/"):
        client.get(url, follow=True)
    return client


def listed(client, **query):
    return re.findall(r'<a href="(/[sct]/\w+/)"', client.get("/list/", query).text)


def private_link(client):
    return re.search(r"/p/\w+/", client.get("/phone/").text)[0]


def joined(old, *own):
    new = phone_with(*own)
    new.post(private_link(old))
    return new


def test_a_crawler_stores_nothing_even_at_the_private_link():
    session, circle = new_session(), Circle()
    urls = [url_of(session), circle.url, Hall().url(), "/", "/phone/"]
    urls.append(private_link(phone_with(url_of(session))))
    before = everything_stored()
    for url in urls:
        page = Client().get(url)
        assert page.status_code == 200
    assert everything_stored() == before
    assert session.keeper_link not in whole_text(page)


def test_the_cookies_of_an_earlier_release_carry_over_in_their_order(client):
    session, older, newer, hall, owner = new_session(), Circle(), Circle(), Hall(), new_link()
    SavedPreset.objects.create(owner=owner, variant="chiamata", name="Ours", choices={})
    client.cookies.load(
        {
            "sessions": f"{session.watch_link}.{new_link()}.{session.keeper_link}",
            "clubs": f"{newer.club.watch_link}.{older.club.keeper_link}",
            "tournaments": hall.tournament.keeper_link,
            "presets": owner,
        }
    )
    expected = [newer.watch_url, older.url, hall.url(), url_of(session)]
    assert listed(client) == listed(new := joined(client)) == expected
    assert client.cookies["sessions"].value == ""
    assert "Ours" in new.get("/new/").text


def test_watching_any_number_of_sheets_pushes_nothing_out():
    own = new_session()
    watched = [url_of(new_session(), watch=True) for _sheet in range(41)]
    client = phone_with(url_of(own), *watched)
    assert listed(client) + listed(client, page=2) == [*reversed(watched), url_of(own)]


def test_each_visit_renews_the_cookie():
    circle = Circle()
    (cookie,) = [
        c for n, c in phone_with(circle.url).get(circle.url).cookies.items() if "device" in n
    ]
    assert (cookie["max-age"], cookie["httponly"]) == (COOKIE_SECONDS, True)


@pytest.mark.parametrize("requests", [1, 2])
def test_requests_that_arrive_without_the_cookies_overwrite_nothing(requests):
    urls = [url_of(new_session()) for _sheet in range(2)]
    client, bare = phone_with(urls[0]), Client()
    for _request in range(requests):
        bare.get(urls[1])
    client.cookies.update(bare.cookies)
    assert sorted(listed(client)) == sorted(urls)
    assert Device.objects.count() == 1


def test_a_link_waits_in_a_cookie_while_the_list_cannot_be_written(monkeypatch):
    def fail(*arguments, **options):
        raise OperationalError("database or disk is full")

    first, second = url_of(new_session()), url_of(new_session())
    client = phone_with(first)
    with monkeypatch.context() as patch:
        patch.setattr(keyrings, "add_bookmarks", fail)
        assert client.get(second).status_code == client.get("/").status_code == 200
    assert listed(client) == [second, first]


def test_one_address_makes_only_so_many_lists(settings):
    settings.SCOREKEEPER_DEVICES_PER_HOUR, url = 2, url_of(new_session())
    for _phone in range(4):
        client = Client(REMOTE_ADDR="127.0.24.1")
        assert client.get(url).status_code == client.get(url).status_code == 200
    assert Keyring.objects.count() == 2


def test_joining_unites_both_lists_with_all_that_comes_later_and_both_links_go_on_working():
    mine, theirs, later = (url_of(new_session()) for _sheet in range(3))
    old, new = phone_with(mine), phone_with(theirs)
    sent_earlier = private_link(new)
    new.post(private_link(old))
    new.get(later)
    (third := Client()).post(sent_earlier)
    assert listed(old) == listed(new) == listed(third) == [later, theirs, mine]


def test_replacing_the_private_link_shuts_out_every_other_device_and_link():
    url = url_of(new_session())
    own, other = phone_with(url), phone_with(url)
    links = [private_link(other), private_link(own)]
    other.post(links[1])
    own.post("/phone/", {"replace": ""})
    assert [Client().post(link).status_code for link in links] == [404, 404]
    assert "no longer on its list" in other.get("/").text
    assert (listed(other), listed(own), listed(joined(own))) == ([], [url], [url])


def test_a_replaced_link_never_comes_back_through_a_list_nor_does_its_replacement():
    session = new_session()
    client = phone_with(url_of(session), url_of(session, watch=True))
    services.replace_link(session, keeper=True)
    assert listed(client) == listed(joined(client)) == [url_of(session, watch=True)]
    known = client.get("/waiting/", {"sheet": session.storage_name})
    assert known.json() == {}


@pytest.mark.parametrize("make", [new_session, lambda: Circle().club, lambda: Hall().tournament])
def test_a_retry_after_a_lost_answer_gets_the_new_keepers_link_and_nobody_else_does(make):
    stored = make()
    prefix = {"Session": "s", "Club": "c", "Tournament": "t"}[type(stored).__name__]
    client = phone_with(old := f"/{prefix}/{stored.keeper_link}/")
    form = {"replace": "keeper", "key": new_link()}
    client.post(f"{old}share/", form)
    stored.refresh_from_db()
    assert listed(client) == [new := f"/{prefix}/{stored.keeper_link}/"]
    assert client.post(f"{old}share/", form).url == new
    for other in (form | {"key": new_link()}, {"replace": "keeper"}):
        assert Client().post(f"{old}share/", other).status_code == 404


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("niccolo", [0]),
        ("PASQUA ugo", [0]),
        ("2026-03-06", [1]),
        ("6 march", [1]),
        ("6 april", []),
        ("06/03/2026", [1]),
        ("5.4", [0]),
        ("april", [0]),
        ("circolo", [2]),
        ("%", []),
    ],
)
def test_search_finds_names_players_and_dates_whatever_their_accents(text, found):
    players = ("Niccolò", "Ugo", "Vera", "Walter", "Zeno")
    urls = [url_of(loose_session(players=players, title="Pasqua", on="2026-04-05"))]
    urls += [url_of(loose_session()), Circle().url]
    assert listed(phone_with(*urls), q=text) == [urls[number] for number in found]


def test_the_link_is_offered_after_a_first_evening_and_to_founders_until_it_is_kept():
    offer, session = "Don't lose your evenings", new_session()
    assert offer not in text_of(phone_with(url_of(session)).get("/"))
    for url in (url_of(loose_session(won("Anna"))), Circle().url, Hall().url()):
        client = phone_with(url)
        assert offer in text_of(client.get(url)) and offer in text_of(client.get("/"))
        client.post("/phone/")
        assert offer not in text_of(client.get(url)) + text_of(client.get("/"))


def test_forgetting_one_thing_holds_for_this_device_and_the_last_one_takes_it_off_the_list():
    session, kept = new_session(), url_of(new_session())
    first = phone_with(kept, url_of(session), url_of(session, watch=True))
    second = joined(first)
    first.post(f"/forget/sessions/{session.pk}/")
    assert (listed(first), len(listed(second))) == ([kept], 2)
    second.post(f"/forget/sessions/{session.pk}/")
    assert Bookmark.objects.count() == 1


def test_forgetting_everything_leaves_the_list_to_its_link():
    old = phone_with(url := url_of(new_session()), f"{url}me/?player=p1")
    link = private_link(old)
    old.post("/forget/")
    assert (listed(old), old.cookies["my_name"].value) == ([], "")
    old.post(link)
    assert listed(old) == [url]


def test_a_television_gets_only_the_watch_link_also_of_a_rematch(client):
    first = loose_session(won("Anna"))
    pages = [client.get(url_of(first, "table/"), follow=True)]
    Client().post(url_of(first, "again/"))
    pages.append(client.get(url_of(first, "table/"), follow=True))
    assert pages[1].redirect_chain[-1][0] == url_of(fresh(first).rematch, "table/", watch=True)
    keepers = Session.objects.values_list("keeper_link", flat=True)
    assert not [link for link in keepers for page in pages if link in whole_text(page)]
    assert not Bookmark.objects.filter(link__in=keepers).exists()


def test_the_rooms_screen_holds_no_organisers_link_and_offers_to_forget_it_with_its_tables():
    hall = Hall().next_round()
    laptop = phone_with(hall.url(), url_of(hall.session()), hall.card(2))
    page = laptop.get(hall.url("screen/"), follow=True)
    assert hall.tournament.keeper_link not in page.text
    forgotten = laptop.post(re.search(r'href="(/forget/.*?)"', page.text)[1])
    assert forgotten.url == hall.url("screen/", keeper=False)
    assert not Bookmark.objects.exists()
    assert "/forget/" not in laptop.get(hall.url("screen/", keeper=False)).text


def test_a_shared_screen_forgets_the_earlier_evening_and_the_club_that_lead_to_it():
    circle, unrelated = Circle(), url_of(new_session())
    first = circle.evening(won("Anna"))
    television = phone_with(unrelated, circle.url, url_of(first), url_of(circle.evening()))
    Client().post(url_of(first, "again/"))
    page = television.get(url_of(first, "table/"), follow=True)
    shown = television.post(re.search(r'href="(/forget/.*?)"', page.text)[1], follow=True)
    assert "/forget/" not in shown.text
    assert listed(television) == [url_of(fresh(first).rematch, watch=True), unrelated]


def test_a_borrower_can_take_their_link_off_the_owners_other_devices():
    owner, hall = phone_with(own := url_of(new_session())), Hall()
    laptop = joined(owner, hall.url())
    laptop.post(f"/forget/tournaments/{hall.pk}/", {"everywhere": ""})
    assert listed(owner) == listed(laptop) == [own]


def test_a_projector_that_is_given_the_organisers_address_of_the_screen_keeps_the_watch_link():
    hall = Hall()
    assert listed(phone_with(hall.url("screen/"))) == [hall.url(keeper=False)]


def test_a_closed_rounds_sheet_gives_the_card_only_to_a_phone_that_has_scanned_it():
    hall = Hall().next_round()
    scanned, sheet = phone_with(hall.card()), f"/s/{hall.session().scorer_link}/"
    assert hall.card() not in Client().get(sheet).text
    hall.do(rounds.advance)
    assert hall.card() in scanned.get(sheet).text
    assert hall.card() not in phone_with(sheet).get(sheet).text


def test_a_tables_rematch_gives_a_club_that_lost_its_link_no_keepers_link_either(client):
    circle = Circle()
    first = services.replace_link(circle.evening(won("Anna")), keeper=True).session
    client.post(url_of(first, "again/"))
    second = fresh(first).rematch
    page = client.get(f"{circle.url}evenings/{second.club_evening.pk}/").text
    assert second.watch_link in page and second.keeper_link not in page
    clubs.renew_link(circle.club, second)
    assert second.keeper_link in client.get(f"{circle.url}evenings/{second.club_evening.pk}/").text
