import re

import pytest
from django.test import Client

from scorekeeper.clubs import services
from scorekeeper.clubs.models import Club
from scorekeeper.clubs.urls import club_patterns
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from tests.clubs.support import Circle, loose_session, won

# For each route: what a watch link gets by GET, and what the keeper's link gets by GET.
ROUTES = {
    "": (200, 200),
    "start/": (403, 200),
    "evenings/": (200, 200),
    "evenings/<int:evening_id>/": (200, 200),
    "evenings/<int:evening_id>/again/": (405, 405),
    "evenings/<int:evening_id>/remove/": (405, 405),
    "players/": (200, 200),
    "players/<int:member_id>/": (200, 200),
    "players/<int:member_id>/edit/": (403, 200),
    "seasons/": (403, 200),
    "seasons/<int:season_id>/": (403, 200),
    "tab/": (200, 200),
    "tab/<int:number>/remove/": (405, 405),
    "settings/": (403, 200),
    "rules/": (403, 200),
    "rules/preset/": (405, 405),
    "share/": (200, 200),
    "export/": (200, 200),
    "delete/": (403, 200),
}
HOSTILE = "<b x='\">{{7}}"


def fill(circle):
    """Give the club something for every route to show, and return the routes' paths."""
    session = circle.evening(won("Anna", "Carla"))
    services.start_evening(circle.club, [circle.id("Anna"), circle.id("Gina")], ["Zeno"])
    ids = {
        "evening_id": session.club_evening.pk,
        "member_id": circle.id("Anna"),
        "season_id": circle.season(place_points=[2, 1]).pk,
        "number": circle.pay("Bruno", "Anna", 50).number if circle.club.stake_cents else 1,
    }
    return {route: re.sub(r"<int:(\w+)>", lambda m: str(ids[m[1]]), route) for route in ROUTES}


def test_every_route_of_a_club_is_listed_here():
    assert {str(pattern.pattern) for pattern in club_patterns} == set(ROUTES)


def test_a_watch_link_reads_writes_nothing_and_shows_no_keepers_link(staked, client):
    paths = fill(staked)
    secrets = [staked.club.keeper_link, *Session.objects.values_list("keeper_link", flat=True)]
    for route, (watched, kept) in ROUTES.items():
        response = client.get(staked.watch_url + paths[route])
        assert response.status_code == watched, route
        assert not [link for link in secrets if link in response.text + str(response.cookies)]
        assert client.post(staked.watch_url + paths[route]).status_code in (403, 405), route
        assert Client().get(staked.url + paths[route]).status_code == kept, route
        assert client.put(staked.url + paths[route]).status_code == 405, route


def test_no_other_link_opens_a_club(staked, client):
    paths, before = fill(staked), staked.club
    services.replace_link(before, keeper=True)
    services.replace_link(before, keeper=False)
    session = Session.objects.first()
    wrong = [before.keeper_link, before.watch_link, session.keeper_link, session.watch_link, "x"]
    for link in wrong:
        for path in paths.values():
            for send in (client.get, client.post):
                assert send(f"/c/{link}/{path}").status_code == 404
    assert client.get(f"/s/{staked.club.keeper_link}/").status_code == 404


def test_another_clubs_keeper_reaches_nothing_by_number(staked, client):
    paths, other = fill(staked), Circle(stake_cents=100)
    for route, path in paths.items():
        if route != path:
            assert client.get(other.url + path).status_code in (405, 410), route
            response = client.post(other.url + path, {"remove": "", "action": "remove"})
            assert response.status_code in (303, 405, 410), route
    club = staked.club
    assert (club.evenings.count(), club.seasons.count()) == (2, 1)
    assert not club.payments.get().removed


def test_a_sessions_link_gives_the_clubs_name_and_nothing_more(staked, client):
    session, club = staked.evening(won("Anna")), staked.club
    page = client.get(f"/s/{session.keeper_link}/club/").text
    assert "Il Circolo" in page
    assert not [text for text in (club.keeper_link, club.watch_link, "Gina") if text in page]
    assert client.get(f"/s/{session.watch_link}/club/").status_code == 403

    client.get(staked.watch_url)
    page = client.get(f"/s/{session.keeper_link}/club/").text
    assert club.watch_link in page and club.keeper_link not in page


def test_a_clubs_watch_link_cannot_add_an_evening_or_list_the_roster_there(circle, client):
    url = f"/s/{loose_session().keeper_link}/club/"
    response = client.post(url, {"club": circle.watch_url, "confirm": ""})
    assert response.status_code == 422 and "Gina" not in response.text
    assert not circle.club.evenings.exists()


def test_a_club_does_not_undo_the_replacement_of_a_sessions_link(circle, client):
    session = circle.evening(won("Anna"))
    page = f"{circle.url}evenings/{session.club_evening.pk}/"
    assert session.keeper_link in client.get(page).text
    link = play.replace_link(session, keeper=True).session.keeper_link
    assert link not in client.get(page).text
    Client().post(f"/s/{link}/club/", {"renew": ""})
    assert link not in client.get(page).text
    client.post(f"/s/{link}/club/", {"renew": ""})
    assert link in client.get(page).text


def test_a_resent_founding_form_makes_one_club_and_never_reveals_a_replaced_link(db, client):
    form = {"key": "k", "name": "Bar Sport", "variant": "chiamata", "names": "Anna, Bruno"}
    url = client.post("/clubs/new/", form).url
    assert client.post("/clubs/new/", form).url == url
    replaced = client.post(f"{url}share/", {"replace": "keeper"}).url
    assert not replaced.startswith((url, client.post("/clubs/new/", form).url))


def test_the_home_page_lists_a_club_by_the_best_link_opened(circle, client):
    assert "Il Circolo" not in client.get("/").text
    client.get(circle.url)
    client.get(circle.watch_url)
    assert client.get("/").text.count(circle.url) == 1


def test_deleting_a_club_leaves_its_sessions(staked, client):
    fill(staked)
    url = staked.url
    assert "pays" in client.get(f"{url}delete/").text
    client.post(f"{url}delete/")
    assert (Club.objects.count(), Session.objects.count()) == (0, 2)
    assert client.get(url).status_code == 404


def test_without_a_stake_money_appears_nowhere(circle, client):
    for route, path in fill(circle).items():
        if route not in ("settings/", "export/"):
            text = client.get(circle.url + path, follow=True).text
            assert not re.search(r"€|EUR|/tab/|\b([Tt]ab|[Ss]take)\b", text), route


@pytest.mark.parametrize("order", ["total", "per_hand", "evenings_won", "places", "rating"])
def test_names_stay_text_on_every_page(db, client, order):
    circle = Circle(stake_cents=100)
    paths, club = fill(circle), circle.club
    club.members.filter(name="Anna").update(name=HOSTILE)
    club.members.filter(name="Bruno").update(name=f"{HOSTILE}2", spellings=[HOSTILE])
    club.seasons.update(name=HOSTILE)
    Club.objects.update(name=HOSTILE)
    pages = [f"?period=season-{club.seasons.get().pk}&order={order}"]
    if order == "total":
        pages += [path for path in paths.values() if path != "export/"]
    for path in pages:
        assert "<b x" not in client.get(circle.url + path).text, path
    assert "&lt;b x" in client.get(circle.url + pages[0]).text
