import json
from itertools import cycle
from urllib.parse import urlencode

import pytest
from django.test import Client

from scorekeeper.play import services
from scorekeeper.play.models import Session
from scorekeeper.play.views.steps import HANDLERS
from tests.support.routes import (
    ANYONE,
    API,
    API_BODIES,
    CLUB_API,
    KEEPER,
    KIT,
    LINKED_PAGES,
    METHODS,
    NOBODY,
    OPEN_PAGES,
    STEPS,
    TOURNAMENT_API,
    Page,
    served_routes,
)
from tests.support.scene import Scene, everything_stored, undone_afterwards, whole_text

pytestmark = pytest.mark.usefixtures("no_template_records")

WRITING = [route for route, page in LINKED_PAGES.items() if page.form is not None]
HAND_MODELS = {"Session", "Change", "Hand", "Contract", "Outcome"}
HAND_ROUTES = {"hands/", "hands/<slug:uid>/", "hands/<slug:uid>/insert/", "merge/", "undo/"}
HAND_ROUTES |= {"history/", "steps/"}
HAND_STEPS = {"correct", "insert", "remove", "undo", "redo"}
NO_LINKS = ["", "x", "0" * 32]


def send(method, path, form, client=None):
    body = urlencode(form, doseq=True)
    return (client or Client()).generic(method, path, body, "application/x-www-form-urlencoded")


def call(method, path, link):
    headers = {"Authorization": f"Bearer {link}"} if link else {}
    return Client().generic(
        method, path, json.dumps(API_BODIES.get(path, {"passed": True})), headers=headers
    )


def keepers_links(scene):
    return [
        *scene.keeper.values(),
        scene.cup.keeper_link,
        *Session.objects.values_list("keeper_link", flat=True),
    ]


def shown(response, links):
    return [link for link in links if link in whole_text(response)]


def steps_that_store(scene, link):
    """Each kind of step that changes anything with this link, and the models that it changes."""
    before, changed = everything_stored(), {}
    for kind, form in STEPS.items():
        with undone_afterwards():
            response = send("POST", f"/s/{link}/steps/", scene.form(Page(NOBODY, form)))
            assert response.status_code in (200, 403, 409), kind
            assert not shown(response, set(keepers_links(scene)) - {link}), kind
            now = everything_stored()
        if now != before:
            changed[kind] = {model.__name__ for model in now if now[model] != before[model]}
    return changed


def test_every_route_is_listed():
    assert STEPS.keys() == HANDLERS.keys()
    assert set(served_routes()) == {*OPEN_PAGES, *LINKED_PAGES, *API, CLUB_API, *TOURNAMENT_API}


@pytest.mark.slow
def test_each_listed_request_works_for_the_keeper(scene):
    """Or else the refusals below would prove nothing."""
    for route, page in LINKED_PAGES.items():
        path = scene.path(route, scene.best_link(route))
        # With no hands to compare, that screen leads back to the sheet.
        opened = Client().get(path, follow=route.endswith("merge/") or page.is_public)
        assert opened.status_code == (405 if page.reader == NOBODY else page.opens_with), route
        with undone_afterwards():
            scene.get_ready_for(route)
            before = everything_stored()
            response = send("POST", path, scene.form(page))
            assert (everything_stored() != before) == (route in WRITING), route
            assert response.status_code in ((200, 303) if route in WRITING else (405,)), route


@pytest.mark.slow
def test_open_routes_show_no_link_and_store_nothing_but_by_post(scene):
    before, links = everything_stored(), [*keepers_links(scene), *scene.watcher.values()]
    for route, page in OPEN_PAGES.items():
        for method in METHODS:
            with undone_afterwards():
                response = send(method, scene.path(route), scene.form(page))
                assert response.status_code < 500 and not shown(response, links), (method, route)
                assert method == "POST" or everything_stored() == before, (method, route)
        assert (Client().get(scene.path(route)).status_code < 400) == (page.reader == ANYONE), route


@pytest.mark.slow
def test_no_link_a_replaced_link_or_one_of_another_kind_gets_nothing(scene):
    before = everything_stored()
    live = [*scene.keeper.values(), *scene.watcher.values()]
    for route, page in LINKED_PAGES.items():
        own = (scene.best_link(route), scene.watcher.get(route[0]))
        # The link is looked up before the method, so the rarer methods take turns.
        rarer = cycle(method for method in METHODS if method not in ("GET", "POST"))
        for link in [*NO_LINKS, *scene.dead_links, *(link for link in live if link not in own)]:
            for method in ("GET", "POST", next(rarer)):
                response = send(method, scene.path(route, link), scene.form(page))
                # A recap looks at the method before it looks at the link.
                is_bad_method = link and route[0] == "r" and method not in ("GET", "HEAD")
                assert response.status_code == (405 if is_bad_method else 404), (method, route)
                assert not shown(response, live + scene.dead_links), (method, route)
    assert everything_stored() == before


def test_a_watch_link_only_reads_and_is_never_shown_a_keepers_link(scene):
    before, secrets = everything_stored(), keepers_links(scene)
    for route, page in LINKED_PAGES.items():
        if route[0] == "p":
            continue  # a list has no watch link
        opening = {NOBODY: 405, KEEPER: 403}.get(page.reader, page.opens_with)
        expected = dict.fromkeys(["GET", "HEAD"], opening)
        expected["POST"] = 403 if route in WRITING else 405
        for method in METHODS:
            response = send(method, scene.path(route, scene.watcher[route[0]]), scene.form(page))
            assert response.status_code == expected.get(method, 405), (method, route)
            assert not shown(response, secrets), (method, route)
    assert everything_stored() == before


@pytest.mark.slow
def test_no_page_but_its_own_shows_the_private_link_even_on_a_device_that_holds_it(scene):
    showing = set()
    for route in OPEN_PAGES | LINKED_PAGES:
        client = Client()
        client.cookies.load(scene.cookies)
        if shown(client.get(scene.path(route, scene.best_link(route))), [scene.keeper["p"]]):
            showing.add(route)
    assert showing == {"phone/", "p/<str:link>/"}


@pytest.mark.slow
def test_another_keepers_link_reaches_nothing_of_ours(scene):
    ours = everything_stored()
    secrets = [*keepers_links(scene), *scene.watcher.values(), "Anna", "Thursday"]
    other = Scene(["Ugo", "Vera", "Walter", "Xenia", "Zeno"], "Monday")
    scene.parts["club"] = other.club.keeper_link
    for route, page in LINKED_PAGES.items():
        for method in METHODS:
            with undone_afterwards():
                response = send(method, scene.path(route, other.best_link(route)), scene.form(page))
                assert response.status_code < 500 and not shown(response, secrets), (method, route)
                if method == "POST":
                    now = everything_stored()
                    assert all(row in now[model] for model in ours for row in ours[model]), route


@pytest.mark.slow
def test_the_api_refuses_the_same_links(scene):
    other = Scene()
    before, secrets = everything_stored(), keepers_links(scene)
    wrong = [*NO_LINKS[1:], *scene.dead_links, scene.club.keeper_link, scene.watcher["r"]]
    wrong += [scene.keeper["t"], scene.watcher["k"], scene.keeper["p"]]
    for route, methods in API.items():
        path = scene.path(route)
        for method in METHODS:
            expected = {"": 401, scene.watcher["s"]: 200 if method == "GET" else 403}
            expected |= dict.fromkeys(wrong, 404)
            if "<id>" in route:
                expected[other.keeper["s"]] = 410
            for link, status in expected.items():
                response = call(method, path, link)
                assert response.status_code == (status if method in methods else 405), route
                assert not shown(response, secrets), (method, route)
    assert everything_stored() == before
    for route, methods in API.items():
        for method in methods:
            assert call(method, scene.path(route), scene.keeper["s"]).status_code in (200, 201)


def test_the_clubs_api_takes_only_that_clubs_links(scene):
    wrong = [*NO_LINKS[1:], *scene.dead_links, scene.keeper["s"], scene.tonight.keeper_link]
    expected = {"": 401, scene.keeper["c"]: 200, scene.watcher["c"]: 200}
    for link, status in (expected | dict.fromkeys(wrong, 404)).items():
        for method in METHODS:
            response = call(method, f"/{CLUB_API}", link)
            assert response.status_code == (status if method == "GET" else 405), method
            assert not shown(response, keepers_links(scene))


def test_the_tournaments_api_takes_only_that_tournaments_links(scene):
    before, table = everything_stored(), scene.hall.session()
    wrong = [*NO_LINKS[1:], *scene.dead_links, scene.keeper["c"], scene.watcher["k"]]
    wrong += [table.keeper_link, table.scorer_link]
    for route, own in TOURNAMENT_API.items():
        expected = {"": 401, scene.watcher["t"]: 200 if own == "GET" else 403}
        for link, status in (expected | dict.fromkeys(wrong, 404)).items():
            for method in METHODS:
                response = call(method, f"/{route}", link)
                assert response.status_code == (status if method == own else 405), (method, route)
                assert not shown(response, keepers_links(scene))
    assert everything_stored() == before
    assert call("POST", "/api/v1/tournament/rounds", scene.keeper["t"]).status_code == 201


def test_a_tournaments_watch_link_shows_no_way_to_score(scene):
    scorers = Session.objects.exclude(host="").values_list("scorer_link", flat=True)
    for table in (scene.hall.table(round=1), scene.hall.table(round=2)):
        scene.parts["table_id"] = table.pk
        for route in LINKED_PAGES:
            if route[0] in "ts":
                link = scene.watcher["t"] if route[0] == "t" else table.session.watch_link
                response = Client().get(scene.path(route, link))
                assert not shown(response, [*scorers, scene.watcher["k"]]), route


@pytest.mark.parametrize(("round", "is_open"), [(2, True), (1, False)])
@pytest.mark.slow
def test_a_card_changes_only_hands_and_only_while_its_round_is_open(scene, round, is_open):
    session = scene.hall.session(round=round)
    if is_open:
        scene.hall.call("Anna", "Bruno")
    hand = session.hands.get()
    scene.parts["hand"] = hand.uid
    secrets = [*keepers_links(scene), scene.watcher["t"]]

    def sheet():
        stored = Session.objects.filter(pk=session.pk)
        table = stored.values(
            "seats", "rule_sets", "ended_at", "title", "ending_value", "keeper_link"
        )
        return list(table), list(session.hands.values("uid", "payouts", "note"))

    (table, hands), others, changed = sheet(), everything_stored(), set()
    for route, page in LINKED_PAGES.items():
        path = scene.path(route, session.scorer_link)
        assert not shown(Client().get(path), secrets), route
        with undone_afterwards():
            response = send("POST", path, scene.form(page) | {"change": hand.added_in})
            assert response.status_code < 500 and not shown(response, secrets), route
            assert sheet()[0] == table, route
            changed |= {route.removeprefix("s/<str:link>/")} if sheet()[1] != hands else set()
            now = everything_stored()
            assert {model.__name__ for model in now if now[model] != others[model]} <= HAND_MODELS
    assert changed == (HAND_ROUTES if is_open else set())


def test_every_step_works_for_the_keeper_and_none_for_a_watcher(scene):
    assert steps_that_store(scene, scene.keeper["s"]).keys() == STEPS.keys() - {"reopen"}
    assert not steps_that_store(scene, scene.watcher["s"])
    services.end_session(scene.session)
    assert "reopen" in steps_that_store(scene, scene.keeper["s"])


@pytest.mark.parametrize(("round", "is_open"), [(2, True), (1, False)])
@pytest.mark.slow
def test_at_a_tournaments_table_a_step_can_do_no_more_than_its_form(scene, round, is_open):
    session = scene.hall.session(round=round)
    if is_open:
        scene.hall.call("Anna", "Bruno")
    hand = session.hands.get()
    scene.parts |= {"hand": hand.uid, "change": hand.added_in}
    by_card = steps_that_store(scene, session.scorer_link)
    assert by_card.keys() == (HAND_STEPS if is_open else set())
    assert all(models <= HAND_MODELS for models in by_card.values())
    by_organiser = steps_that_store(scene, session.keeper_link)
    assert HAND_STEPS <= by_organiser.keys() <= HAND_STEPS | {"seats", "short_name"}


def test_the_event_stream_refuses_the_same_links_and_any_write(site):
    keeper, watch, recap, club, replaced, card = site.python(
        "from tests.support.scene import Scene\n"
        "s = Scene()\n"
        "print(s.keeper['s'], s.watcher['s'], s.watcher['r'], s.keeper['c'], s.dead_links[0])\n"
        "print(s.watcher['k'])"
    ).split()
    with site.client() as client:
        for link in [*NO_LINKS, recap, club, replaced, card, watch]:
            for method in METHODS:
                with client.stream(method, f"/events/{link}/") as response:
                    is_open = (method, link) == ("GET", watch)
                    assert response.status_code == (200 if is_open else 404), method
                    assert "no-store" in response.headers["Cache-Control"]
        with client.stream("GET", f"/events/{keeper}/") as response:
            board = next(line for line in response.iter_lines() if '"html"' in line)
    assert keeper not in board and watch not in board


def test_no_form_is_taken_without_its_csrf_token(scene):
    before, client = everything_stored(), Client(enforce_csrf_checks=True)
    for route, page in (OPEN_PAGES | LINKED_PAGES).items():
        if page.form is not None and not route.startswith("api/"):
            path = scene.path(route, scene.best_link(route))
            assert send("POST", path, scene.form(page), client).status_code == 403, route
    assert everything_stored() == before


@pytest.mark.parametrize("language", ["en", "it", "ro"])
@pytest.mark.slow
def test_every_answer_is_kept_from_caches_referrers_and_search_engines(scene, language):
    for route in [*OPEN_PAGES, *LINKED_PAGES, *API, CLUB_API, *TOURNAMENT_API]:
        path = scene.path(route, scene.best_link(route))
        headers = Client(headers={"Accept-Language": language}).get(path).headers
        # The kit holds no data, and its address changes with it.
        kept = "max-age=31536000, immutable" if route == KIT else "no-store"
        assert headers["Cache-Control"] == kept, route
        assert headers["Referrer-Policy"] == "strict-origin", route
        assert "noindex" in headers["X-Robots-Tag"], route
        assert headers["Content-Security-Policy"].startswith("default-src 'self';"), route


def test_a_sessions_link_shows_no_link_of_its_club_and_a_recap_none_at_all(scene):
    club_links = [scene.keeper["c"], scene.watcher["c"]]
    for route in LINKED_PAGES:
        if route[0] == "s":
            response = Client().get(scene.path(route, scene.tonight.keeper_link))
            assert not shown(response, club_links), route
        elif route[0] == "r":
            response = Client().get(scene.path(route, scene.watcher["r"]))
            assert not shown(response, [scene.keeper["s"], scene.watcher["s"]]), route
