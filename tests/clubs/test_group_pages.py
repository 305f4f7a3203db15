"""Friends who settle at the end have a club underneath, and never read of it."""

import html
import re
from datetime import date
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from scorekeeper.clubs import limits, services
from scorekeeper.clubs.models import Kind
from scorekeeper.play import services as play
from tests.clubs.support import FIVE, Circle, loose_session, won
from tests.support.forms import fields_of, text_of
from tests.support.pages import press
from tests.support.sessions import url_of

NIGHT = date(2026, 3, 6)
# A text that has no translation yet is shown in English, so every language is searched for all.
UNWANTED = re.compile(
    r"\b(club\w*|seasons?|leagues?|leaderboards?|guests?|members?|retired?|joker\w*|ratings?"
    r"|draw the tables|import past|circol[oi]|stagion[ei]|campionat\w*|lega|ospit[ei]|membr\w+"
    r"|sorteggi\w*|jolly|sezo\w+|lig[aă]|invita[tț]i?)\b",
    re.IGNORECASE,
)
LINKS = re.compile(r'<a\s[^>]*?href="([^"]*)"')
LABELS = re.compile(r'\s(?:aria-label|title|placeholder|alt)="([^"]*)"')


def unwanted_in(response):
    text = " ".join([text_of(response), *LABELS.findall(response.text)])
    return [text[max(0, found.start() - 30) : found.end()] for found in UNWANTED.finditer(text)]


@pytest.fixture
def group(db):
    """With an evening, a table in play, a result, one in the trash, a cost and a payment."""
    first = loose_session(*[won("Anna", "Carla")] * 3, stake_cents=100, title="Levanto")
    group = Circle(services.found_from(first, [], "key", kind=Kind.GROUP))
    group.first = first
    services.start_evening(group.club, [*map(group.id, FIVE[:4])], ["Niccolò"])
    group.typed = group.result(NIGHT, Anna=1, Niccolo=-1)
    services.remove_evening(group.club, group.result(NIGHT, Anna=2, Bruno=-2).pk)
    both = [group.id("Anna"), group.id("Bruno")]
    services.save_cost(group.club, services.NewCost("Pizza", both[0], 900, "EUR", NIGHT, both))
    group.pay("Bruno", "Anna", 50)
    services.add_members(group.club, ["Ugo"])
    return group


def crawl(client, start):
    """Every page that links lead to, but not through Home."""
    pages, due, seen = {}, [start], {start, "/"}
    while due:
        response = client.get(url := due.pop())
        assert response.status_code in (200, 303, 410), url
        links = [response.url] if response.status_code == 303 else []
        if not links and response["Content-Type"].startswith("text/html"):
            pages[url], links = response, LINKS.findall(response.text)
        for link in (urldefrag(urljoin(url, html.unescape(each))).url for each in links):
            if link not in seen and not urlsplit(link).scheme:
                seen.add(link)
                due.append(link)
    return pages


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "it", "ro"])
@pytest.mark.parametrize("link", ["keeper_link", "watch_link"])
def test_no_page_that_a_group_can_reach_speaks_of_a_club(group, language, link):
    client = Client(headers={"Accept-Language": language})
    front, sheet = f"/c/{getattr(group.club, link)}/", f"/s/{getattr(group.first, link)}/"
    pages = crawl(client, sheet) | crawl(client, front)
    assert {f"{front}players/{group.id('Ugo')}/", f"{sheet}money/"} <= pages.keys()
    assert f'lang="{language}"' in pages[f"{front}tab/"].text
    assert {url: found for url, page in pages.items() if (found := unwanted_in(page))} == {}


def test_a_club_still_has_those_words(circle, client):
    assert unwanted_in(client.get(circle.url))


def test_a_groups_refusals_do_not_speak_of_a_club(group, client, monkeypatch):
    anna, result = f"players/{group.id('Anna')}/edit/", {"night": NIGHT, "variant": "chiamata"}
    monkeypatch.setattr(limits, "MEMBERS", group.club.members.count())
    for path, form, words in [
        (anna, {"name": "Bruno"}, "already listed"),
        (anna, {"action": "remove"}, "has to stay"),
        ("players/", {"names": "Zeno"}, "room for at most"),
        ("start/", {"member": 999_999, "variant": "chiamata"}, "has changed"),
        ("start/", {"guests": "A,B,C,D,E,F,G,H,I,J", "variant": "chiamata"}, ""),
        ("results/", result | {"others": "Anna 1, Niccolo -1"}, "already has a table"),
    ]:
        page = client.post(group.url + path, form)
        assert page.status_code >= 400 and words in text_of(page), form
        assert unwanted_in(page) == []


def test_the_pages_of_a_replaced_link_and_of_the_trash_do_not_speak_of_a_club(group, client):
    session = play.replace_link(group.first, keeper=True).session
    url, pk = group.url, group.pk
    evening = client.get(f"{url}evenings/{group.first.club_evening.pk}/")
    assert "choose “Levanto” in its Settings" in text_of(evening)
    assert "Running account Levanto" in text_of(client.get(url_of(session, "settings/")))
    others = (url_of(session, "club/"), "/list/", "/phone/", f"/forget/clubs/{pk}/")
    pages = [evening, *map(client.get, others)]
    assert "1 running account" in text_of(client.get("/phone/"))
    client.post(f"{url}delete/")
    pages += map(client.get, (url, "/trash/"))
    assert [found for page in pages for found in unwanted_in(page)] == []


@pytest.mark.parametrize(
    "path",
    [
        *("", "send/", "export/board.png", "export/board.xlsx", "seasons/", "draw/", "import/"),
        *(f"nights/{NIGHT}/", f"nights/{NIGHT}/draw/"),
    ],
)
def test_a_competitions_pages_send_a_group_to_its_tab(group, client, path):
    assert client.get(group.url + path).url == f"{group.url}tab/"


def test_a_group_lands_on_its_tab_after_typing_a_result(group, client):
    form = {"night": NIGHT, "variant": "chiamata", "others": "Anna 3, Zeno -3"}
    for path in ("results/", f"results/{group.typed.pk}/"):
        assert client.post(group.url + path, form).url == f"{group.url}tab/"


def test_nobody_in_a_group_becomes_a_guest(group, client):
    client.post(f"{group.url}players/{group.id('Ugo')}/edit/", {"name": "Ugo R", "status": "guest"})
    page = client.get(url := f"{group.url}evenings/{group.first.club_evening.pk}/")
    assert client.post(url, fields_of(page, "p0") | {"p0": "guest"}).status_code == 422
    assert "Ugo R" in group.roster() and set(group.roster().values()) == {"member"}


def test_saving_a_groups_settings_leaves_it_a_group(group, client):
    url = f"{group.url}settings/"
    client.post(url, fields_of(client.get(url), "name") | {"name": "Riviera"})
    assert (group.club.name, group.club.kind) == ("Riviera", Kind.GROUP)


@pytest.mark.storage
def test_a_group_grows_into_a_club_with_the_same_links_and_debts(group, client):
    url, watch_url, debts = group.url, group.watch_url, group.debts()
    page = client.get(f"{url}settings/")
    for _send in range(2):
        assert press(client, page, "Keep a table of results too", {}).url == url
    assert "Leaderboard" in text_of(client.get(watch_url))
    assert group.debts() == debts and group.totals()["Carla"] == 3


def test_an_import_does_not_offer_a_group(group, circle, client):
    for url in (f"{group.url}tab/", circle.url):
        client.get(url)
    sheet = SimpleUploadedFile("past.csv", b"Data,Anna,Zeno\n10/01/2025,3,-3\n17/01/2025,-5,5\n")
    text = text_of(client.post("/import/", {"file": sheet}))
    assert "Import into Il Circolo" in text and "Levanto" not in text
