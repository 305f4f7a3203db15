"""Deleting, restoring, and deleting for good."""

from datetime import date, timedelta
from itertools import count, takewhile

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from scorekeeper.clubs import services as clubs
from scorekeeper.clubs.access import ClubVisit
from scorekeeper.clubs.models import Club, ClubEvening
from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.common.models import Bookmark
from scorekeeper.play import services
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.models import Session
from scorekeeper.site.trash import purge, purge_expired
from scorekeeper.tournaments.access import TournamentVisit
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.services import rounds, setup
from tests.clubs.support import Circle, loose_session, lost, won
from tests.play.support import text_of
from tests.support.scene import everything_stored, undone_afterwards
from tests.support.sessions import fresh, url_of
from tests.tournaments.support import Hall

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def a_tournament():
    hall = Hall().next_round()
    hall.do(rounds.undo_start)
    return hall.next_round().play_in_order().tournament


MAKERS = {
    SessionVisit: lambda: loose_session(won("Anna", "Bruno")),
    ClubVisit: lambda: Circle().club,
    TournamentVisit: a_tournament,
}
API = {SessionVisit: "session", ClubVisit: "club", TournamentVisit: "tournament"}


@pytest.fixture(params=MAKERS)
def visit(request):
    stored = MAKERS[request.param]()
    return request.param(stored, stored.keeper_link)


def act(client, visit, action):
    return client.post("/trash/", {"link": visit.link, "action": action})


def standings(visit):
    path = f"/api/v1/{API[type(visit)]}/standings"
    return Client().get(path, headers={"Authorization": f"Bearer {visit.link}"})


def test_the_keepers_link_restores_what_every_other_way_in_has_lost(client, visit):
    watch_url = visit.url_of(visit.stored.watch_link)
    assert "is in the trash" in text_of(client.post(f"{visit.url}delete/", follow=True))
    assert visit.url in client.get("/trash/").text
    page = Client().get(visit.url)
    assert (page.status_code, "Restore" in page.text) == (410, True)
    assert Client().get(watch_url).status_code == 404
    assert (standings(visit).status_code, standings(visit).json()["error"]) == (404, "not_found")
    watchers = {"link": visit.stored.watch_link, "action": "restore"}
    assert Client().post("/trash/", watchers).status_code == 404
    assert [act(Client(), visit, "restore").url for _tap in range(2)] == [visit.url] * 2
    assert Client().get(watch_url).status_code == standings(visit).status_code == 200


def test_delete_for_good_leaves_nothing_and_takes_only_what_is_in_the_trash(client, visit):
    act(client, visit, "purge")
    assert client.get(visit.url).status_code == 200
    client.post(f"{visit.url}delete/")
    act(client, visit, "purge")
    assert client.get(visit.url).status_code == 404
    assert not any(everything_stored(with_lists=False).values())


@pytest.mark.parametrize(("days", "is_kept"), [(29.9, True), (30.1, False)])
def test_the_trash_keeps_things_for_thirty_days(visit, days, is_kept):
    visit.set_deleted(True)
    visit.model.with_deleted.update(deleted_at=timezone.now() - timedelta(days=days))
    purge_expired()
    assert visit.model.with_deleted.exists() == is_kept


def test_a_deleted_tournaments_cards_and_sheets_open_nothing_until_it_is_restored(client):
    hall = Hall().next_round()
    tournament, urls = hall.tournament, [hall.card(), url_of(hall.session())]
    for is_deleted, status in ((True, 404), (False, 200)):
        setup.set_deleted(Tournament.with_deleted.get(pk=tournament.pk), is_deleted)
        assert [client.get(url, follow=True).status_code for url in urls] == [status] * 2


def test_a_restored_evening_has_its_night_its_people_its_debts_and_its_ratings_again(client):
    circle = Circle(stake_cents=100)
    first = circle.evening(won("Zeno", "Bruno"), players=("Zeno", "Bruno", "Carla", "Dario", "Ugo"))
    circle.evening(lost("Carla", "Bruno"), on="2026-03-13")
    evening = first.club_evening
    clubs.match_players(circle.club, evening.pk, {"p0": circle.id("Gina")})
    clubs.move_evening(circle.club, evening.pk, date(2026, 3, 1))

    def results():
        nights = sorted(circle.club.evenings.values_list("played_on", flat=True))
        return circle.totals(), circle.balances(), nights, sorted(circle.club.ratings.values())

    before = results()
    assert "It counts for “Il Circolo”" in text_of(client.get(url_of(first, "delete/")))
    services.delete_session(first)
    assert "Gina" not in circle.totals() and "Ugo" not in circle.roster()
    assert all(now != then for now, then in zip(results(), before, strict=True))
    services.restore_session(Session.with_deleted.get(pk=first.pk))
    assert results() == before


def test_a_restored_rematch_follows_its_evening_again(client):
    first = loose_session(won("Anna"))
    client.post(url_of(first, "again/"))
    second = fresh(first).rematch
    services.delete_session(second)
    client.post(url_of(first, "again/"))
    services.reopen_session(first)
    assert fresh(first).rematch is None
    services.restore_session(Session.with_deleted.get(pk=second.pk))
    assert client.get(url_of(first, "next/")).url == url_of(second)


def test_a_deleted_result_comes_back_with_its_guest_and_a_member_who_was_merged(client):
    circle = Circle()
    result = circle.result(date(2026, 3, 6), Anna=3, Bruno=-1, Zeno=-2)
    clubs.remove_evening(circle.club, result.pk)
    assert not circle.club.evenings.exists()
    clubs.merge_members(circle.club, circle.id("Carla"), circle.id("Bruno"))
    assert "Anna +3" in text_of(client.get(f"{circle.url}evenings/"))
    client.post(f"{circle.url}results/{result.pk}/restore/")
    seats = ClubEvening.objects.get().seats.values_list("member__name", "points")
    assert dict(seats) == {"Anna": 3, "Carla": -1, "Zeno": -2}


def test_a_removed_payment_can_be_restored_unless_it_was_recorded_again(client):
    circle = Circle(stake_cents=100)
    session = circle.evening(won("Anna", "Bruno"))
    number = circle.pay("Carla", "Anna", 100).number
    paid = circle.balances()
    clubs.remove_payment(circle.club, number)
    assert f"tab/{number}/restore/" in client.get(f"{circle.url}tab/").text
    clubs.restore_payment(circle.club, number)
    assert (circle.balances(), fresh(session).on_tab) == (paid, True)
    clubs.remove_payment(circle.club, number)
    circle.pay("Carla", "Anna", 100)
    with pytest.raises(Refused, match="has been recorded since"):
        clubs.restore_payment(circle.club, number)


def test_a_payment_is_not_restored_once_its_debt_was_paid_otherwise():
    circle = Circle(stake_cents=100)
    session = circle.evening(won("Anna", "Bruno"))
    clubs.remove_payment(circle.club, number := circle.pay("Carla", "Anna", 100).number)
    services.add_payment(session, "p2", "p0", 50)
    before = circle.balances()
    with pytest.raises(Refused, match="is still owed"):
        clubs.restore_payment(circle.club, number)
    assert (circle.balances(), fresh(session).on_tab) == (before, False)


def test_an_expense_is_not_restored_beyond_what_the_kitty_holds():
    circle = Circle(stake_cents=100)
    circle.evening(won("Anna", "Bruno"), kitty=True)
    clubs.add_payment(circle.club, circle.id("Carla"), None, 100, "EUR")
    number = clubs.spend_from_kitty(circle.club, "Wine", 100, "EUR").number
    clubs.remove_payment(circle.club, number)
    clubs.spend_from_kitty(circle.club, "Wine", 80, "EUR")
    with pytest.raises(Refused, match="holds only"):
        clubs.restore_payment(circle.club, number)


def test_a_clubs_keeper_restores_what_a_table_deleted_on_the_night_as_it_now_stands(client):
    circle, night = Circle(), date(2026, 3, 6)
    session, result = circle.evening(won("Anna")), circle.result(night, Anna=1, Bruno=-1)
    services.delete_session(session)
    clubs.remove_evening(circle.club, result.pk)
    assert url_of(session) in client.get(f"{circle.url}evenings/").text
    assert session.keeper_link not in client.get(f"{circle.watch_url}evenings/").text
    clubs.move_night(circle.club, night, earlier := date(2026, 3, 5))
    client.post("/trash/", {"link": session.keeper_link, "action": "restore"})
    clubs.restore_result(circle.club, result.pk)
    assert [evening.played_on for evening in circle.club.evenings.all()] == [earlier] * 2


def test_a_rematch_that_began_while_its_club_was_in_the_trash_is_in_the_restored_club(client):
    circle = Circle()
    first = circle.evening(won("Anna"))
    clubs.set_deleted(circle.club, True)
    client.post(url_of(first, "again/"))
    clubs.set_deleted(Club.with_deleted.get(), False)
    assert {each.session for each in circle.club.evenings.all()} == {first, fresh(first).rematch}


def test_a_club_that_goes_for_good_leaves_its_sheets_on_its_keepers_list(client):
    circle = Circle()
    session, watcher = circle.evening(won("Anna")), Client()
    for _page in range(2):
        watcher.get(circle.watch_url)
    client.post(f"{circle.url}delete/", follow=True)
    purge(Club.with_deleted.get())
    assert url_of(session) in client.get("/list/").text
    assert "/s/" not in watcher.get("/list/").text


def test_a_deleted_clubs_evening_can_join_another():
    old, new = Circle(), Circle()
    session = old.evening(won("Anna"))
    clubs.set_deleted(old.club, True)
    clubs.add_evening(new.club, session)
    assert new.totals()["Anna"] == 4


@pytest.mark.parametrize("for_good", [False, True])
def test_a_club_keeps_the_corrected_winner_of_a_deleted_tournament(for_good):
    hall, circle = Hall(5).next_round().play_in_order(), Circle()
    hall.do(rounds.end)
    evening = clubs.add_tournament(circle.club, hall.tournament)
    last, sheet = hall.order[-1], hall.session()
    services.correct_hand(sheet, sheet.hands.get().uid, won(sheet.seats[-1]))
    setup.set_deleted(hall.tournament, True)
    if for_good:
        purge(Tournament.with_deleted.get())
    assert circle.club.evenings.get(pk=evening.pk).seats.get(place=1).matched_as == last


def interrupted(url, event, moment):
    """Reads the page with the event just before one of its queries. None if it has too few."""
    queries = count()
    with undone_afterwards():
        depth = len(connection.savepoint_ids)

        def interrupt(execute, sql, *arguments):
            # Within a transaction of its own, the page would not see the event.
            is_exposed = sql.startswith("SELECT") and len(connection.savepoint_ids) == depth
            if is_exposed and next(queries) == moment:
                event()
            return execute(sql, *arguments)

        with connection.execute_wrapper(interrupt):
            status = Client().get(url).status_code
    return status if next(queries) > moment else None


def statuses_while(event, url):
    return set(takewhile(bool, (interrupted(url, event, moment) for moment in count())))


@pytest.mark.slow
@pytest.mark.parametrize("for_good", [False, True])
def test_a_page_that_is_read_during_a_deletion_is_the_page_or_says_deleted(visit, for_good):
    def delete():
        visit.set_deleted(True)
        if for_good:
            purge(visit.model.with_deleted.get(pk=visit.stored.pk))

    pages = {
        SessionVisit: ["", "?play", "standings/", "money/", "sheet/", "history/", "recap/"],
        ClubVisit: ["", "evenings/", "players/"],
        TournamentVisit: ["", "standings/", "entrants/", "list/", "cards/", "export/"],
    }
    for page in pages[type(visit)]:
        assert set() < statuses_while(delete, visit.url + page) <= {200, 404, 410}, page


@pytest.mark.slow
def test_a_page_that_is_read_while_its_draw_goes_is_the_page_or_says_removed():
    circle, hall = Circle(), Hall().next_round()
    night = clubs.draw_tables(circle.club, [circle.id(name) for name in circle.roster()])
    club, tournament = circle.club, hall.tournament
    draw_id, table = club.draws.get().pk, hall.table()

    def drop_round():
        rounds.undo_start(tournament, UNGUARDED)
        rounds.end(tournament, UNGUARDED)

    for event, urls in (
        (
            lambda: clubs.undo_draw(club, draw_id),
            [circle.url + page for page in ("", f"nights/{night}/", f"nights/{night}/draw/")],
        ),
        (
            drop_round,
            [hall.url(), hall.url(f"tables/{table.pk}/"), hall.card(), url_of(table.session)],
        ),
    ):
        for url in urls:
            assert set() < statuses_while(event, url) <= {200, 303, 410}, url


def test_a_sample_goes_after_a_week_unless_it_was_touched():
    for _ in range(4):
        Client().post("/sample/")
    untouched, played, in_a_club, recent = Session.objects.order_by("pk")
    services.add_hand(played, won("p1"))
    clubs.add_evening(Circle().club, in_a_club)
    real = services.store_session(services.read_session(untouched))
    long_ago = timezone.now() - timedelta(days=7, minutes=1)
    Session.objects.exclude(pk=recent.pk).update(started_at=long_ago)
    purge_expired()
    assert set(Session.with_deleted.all()) == {played, in_a_club, recent, real}


def test_deleting_for_good_takes_it_off_every_list(client, visit):
    other = loose_session()
    paths = [url_of(other), visit.url]
    if isinstance(visit, TournamentVisit):
        paths.append(Hall.of(visit.stored).card())
    for path in paths * 2:
        client.get(path, follow=True)
    assert Bookmark.objects.count() >= len(paths)
    visit.set_deleted(True)
    act(client, visit, "purge")
    assert list(Bookmark.objects.values_list("link", flat=True)) == [other.keeper_link]
