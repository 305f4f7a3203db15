"""The board as a page, a workbook, a picture and an answer of the API."""

import random
import re
from datetime import date, timedelta
from fractions import Fraction
from io import BytesIO

import pytest
from django.utils import timezone
from openpyxl import load_workbook
from PIL import Image

from scorekeeper.clubs import services
from scorekeeper.clubs.club_file import read_club, store_club
from scorekeeper.clubs.models import Status
from scorekeeper.clubs.results import rerating
from scorekeeper.clubs.results.leaderboards import Order
from scorekeeper.clubs.views import leaderboard
from scorekeeper.ranking import PRESETS
from tests.clubs.support import FIVE, ROME, enter, won
from tests.ranking import by_hand

NIGHTS = [date(2026, 3, day) for day in (6, 13, 20)]


@pytest.fixture
def league(circle):
    """Anna scores 6, 4 and 11 with her joker. Bruno scores 4, 6 and 4, and loses the lead."""
    season = circle.season(place_points=[5, 3], attendance_points=1, jokers=1, drop_worst=1)
    for night, lead in zip(NIGHTS, (1, -9, 1), strict=True):
        circle.result(night, Anna=lead, Bruno=-lead)
    services.play_joker(circle.club, NIGHTS[2], circle.id("Anna"))
    services.add_bonus(circle.club, NIGHTS[1], circle.id("Bruno"), 1)
    circle.query = f"?period=season-{season.pk}"
    return circle


def grid_in(page):
    rows = re.findall(r"<tr.*?</tr>", page.text, re.DOTALL)
    plain = (re.sub(r"<[^>]*>", " ", re.sub(r"<s>(.*?)</s>", r"~\1~", row)) for row in rows)
    return [" ".join(row.split()) for row in plain]


def standings(client, link, **query):
    return client.get("/api/v1/club/standings", query, headers={"Authorization": f"Bearer {link}"})


def test_the_grid_shows_each_night_what_is_dropped_the_joker_and_who_moved(league, client):
    page = client.get(league.watch_url + league.query)
    assert grid_in(page) == [
        "Points 20 Mar 13 Mar 6 Mar",
        "1 Anna ▲1 17 11 J ~4~ , dropped 6",
        "2 Bruno ▼1 11 4 7 ~4~ , dropped",
    ]
    assert "A night gives 1 for attending, plus 5-3 by place at each table." in page.text


def test_nights_without_a_column_are_summed_so_that_a_row_still_adds_up(
    league, client, monkeypatch
):
    monkeypatch.setattr(leaderboard, "MOST_NIGHTS", 1)
    assert grid_in(client.get(league.url + league.query))[:2] == [
        "Points 20 Mar Earlier",
        "1 Anna ▲1 17 11 J 6",
    ]


def test_a_nights_page_gives_the_parts_of_each_score(league, client):
    page = client.get(f"{league.watch_url}nights/{NIGHTS[2]}/")
    assert "1 for attending · 5 for place 1 · 5 for the joker" in page.text


def test_the_workbook_holds_the_grid_and_names_stay_text(league, client):
    services.change_member(league.club, league.id("Anna"), "=1+1", Status.MEMBER)
    file = client.get(f"{league.watch_url}export/board.xlsx{league.query}").content
    grid, parts = load_workbook(BytesIO(file)).worksheets
    assert [cell.value.date() for cell in grid[2][3:]] == NIGHTS
    assert [cell.value for cell in grid[3]] == [1, "=1+1", 17, 6, 4, 11]
    assert (grid["B3"].data_type, parts["B2"].data_type) == ("s", "s")
    assert [bool(cell.font.strike) for cell in grid[3][3:]] == [False, True, False]
    assert sum(row[-1] for row in parts.values if row[1] == "=1+1") == 17


def test_the_picture_has_a_row_for_each_person(league, client):
    def height():
        picture = client.get(f"{league.watch_url}export/board.png{league.query}")
        return Image.open(BytesIO(picture.content)).height

    before = height()
    league.result(NIGHTS[0], Carla=1)
    assert height() > before


def test_an_open_board_is_sent_again_only_after_a_change(circle, client):
    session = circle.evening(won("Anna"), ended=False)
    changes = [
        lambda: enter(session, won("Anna")),
        lambda: circle.result(NIGHTS[0], Anna=1),
        lambda: circle.season(jokers=1, place_points=[1]),
        lambda: services.play_joker(circle.club, NIGHTS[0], circle.id("Anna")),
        lambda: services.add_bonus(circle.club, NIGHTS[0], circle.id("Anna"), 1),
        lambda: services.move_night(circle.club, NIGHTS[0], NIGHTS[1]),
        lambda: services.change_member(circle.club, circle.id("Anna"), "Ni", Status.MEMBER),
    ]
    for change in changes:
        url = f"{circle.watch_url}?since={circle.club.version}"
        assert client.get(url).status_code == 204
        change()
        assert client.get(url).status_code == 200


@pytest.mark.parametrize("days", [7, 30, 90])
def test_the_last_days_end_today(circle, client, days):
    today = timezone.localdate(timezone=ROME)
    for ago, points in ((0, 1), (days - 1, 10), (days, 100)):
        circle.result(today - timedelta(ago), Anna=points)
    (board,) = client.get(f"{circle.url}?period=last-{days}").context["choice"].boards
    assert board.rows[0].score == 11


def test_nobody_leads_evenings_won_without_a_win(circle):
    circle.evening(won("Zeno"), players=("Zeno", *FIVE[1:]))
    assert {rank for rank, _name, _won in circle.board(order=Order.EVENINGS_WON)} == {None}


def test_a_rating_is_shown_only_after_enough_hands(circle, client, monkeypatch):
    monkeypatch.setattr(rerating, "HANDS_TO_SHOW", 2)
    session = circle.evening(won("Anna"))
    pages = [circle.url, f"{circle.url}players/{circle.id('Anna')}/"]
    assert not any("Skill rating" in client.get(page).text for page in pages)
    enter(session, won("Anna"))
    assert all("Skill rating" in client.get(page).text for page in pages)


def test_the_api_gives_a_seasons_standings_to_either_link(league, client):
    for link in (league.club.keeper_link, league.club.watch_link):
        assert standings(client, link, season="league").json() == {
            "standings": [
                {"place": 1, "name": "Anna", "score": "17"},
                {"place": 2, "name": "Bruno", "score": "11"},
            ]
        }
    unknown = standings(client, league.club.watch_link, season="Spring")
    assert (unknown.status_code, unknown.json()["error"]) == (422, "unknown_season")


def random_table(dice, people):
    """As a club file has it, and as the secretary notes it. Every hand has a partner and is won."""
    players = dice.sample(people, 5)
    lines = {
        name: dict.fromkeys(("points", "hands_won", "calls", "as_partner"), 0) for name in players
    }
    if dice.random() < 0.4:
        for line in lines.values():
            line["points"] = dice.randint(-5, 5)
        return {"results": {name: line["points"] for name, line in lines.items()}}, lines
    hands = []
    for _ in range(dice.randint(1, 4)):
        caller, partner = dice.sample(players, 2)
        hands.append({"caller": caller, "partners": [partner], "result": "won"})
        for name, line in lines.items():
            line["points"] += {caller: 2, partner: 1}.get(name, -1)
            line["hands_won"] += name in (caller, partner)
        lines[caller]["calls"] += 1
        lines[partner]["as_partner"] += 1
    return {
        "session": {"format": 1, "variant": "chiamata", "players": players, "hands": hands}
    }, lines


@pytest.mark.storage
def test_a_random_season_in_a_club_file_ranks_as_the_secretary_would(db, client):
    dice, people = random.Random(13), [f"Player {letter}" for letter in "ABCDEFGHIJK"]
    span = {"starts_on": "2026-01-01", "ends_on": "2026-12-31"}
    file = {"club_format": 1, "name": "Bar", "evenings": [], "nights": [], "seasons": []}
    file["members"] = [{"name": name} for name in people[:-2]]
    for name, formula in PRESETS.items():
        fields = {key: list(v) if isinstance(v, tuple) else v for key, v in vars(formula).items()}
        file["seasons"].append(
            span | fields | {"name": name, "score_share": str(formula.score_share)}
        )
    nights = []
    for day in (f"2026-03-{number:02d}" for number in range(1, 13)):
        tables = [random_table(dice, people) for _ in range(2)]
        joker, late = dice.sample(people[:-2], 2)
        file["evenings"] += [table | {"night": day} for table, _lines in tables]
        bonus = {"name": late, "points": -2, "note": "late"}
        file["nights"].append({"date": day, "jokers": [joker], "bonuses": [bonus]})
        nights.append({"tables": [t[1] for t in tables], "jokers": [joker], "bonuses": {late: -2}})
    club = store_club(read_club(file))
    for preset in PRESETS:
        rows = standings(client, club.watch_link, season=preset).json()["standings"]
        found = {row["name"]: (row["place"], Fraction(row["score"])) for row in rows}
        assert found == by_hand.board(preset, nights, people[:-2]), preset
