"""A spreadsheet is corrected, and the club follows it."""

import datetime
import random

import pytest

from scorekeeper.clubs import services
from scorekeeper.clubs.models import Seat
from scorekeeper.clubs.spreadsheet_import import views
from scorekeeper.play.models import Session
from tests.clubs.support import FIVE, correct, scores
from tests.exchange.evenings import FUZZ

from .support import HANDS, Keeper, nights

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

PEOPLE = [*FIVE, "Fabio", "Gina"]
SCORES = [
    [9, 3, -1, -4, -7],
    [-6, 8, 2, -1, -3],
    [1, -9, 4, 6, -2],
    [-2, 1, -8, 2, 7],
    [5, -4, 3, -9, 5],
]


def week(number, year=2025):
    return datetime.date(year, 1, 3) + datetime.timedelta(weeks=number)


def season(year=2025):
    return [(week(n, year), dict(zip(FIVE, each, strict=True))) for n, each in enumerate(SCORES)]


def as_text(lines):
    rows = ([day, *(points.get(name, "") for name in PEOPLE)] for day, points in lines)
    return " / ".join(",".join(map(str, row)) for row in (["Data", *PEOPLE], *rows))


def in_order(lines):
    return sorted((day, sorted(points.items())) for day, points in lines)


@pytest.fixture
def keeper(client, circle):
    return Keeper(client, circle)


@pytest.fixture
def imports(keeper):
    """Imports results, and returns how many tables of each kind the preview showed."""

    def imports(lines, **choices):
        page = keeper.send(keeper.preview(as_text(lines)), numbers="results")
        assert keeper.confirm(page, **choices).status_code == 303
        return page.context["job"].counts

    return imports


def held(circle):
    tables = {}
    for seat in Seat.objects.filter(evening__club=circle.club).select_related("evening", "member"):
        tables.setdefault(seat.evening, {})[seat.member.name] = seat.points
    return in_order((evening.played_on, points) for evening, points in tables.items())


def test_a_date_that_repeated_the_line_above(imports, circle):
    right = season()
    imports([*right[:2], (week(1), right[2][1]), *right[3:]])
    assert imports(right) == {"same": 4, "moved": 1}
    assert held(circle) == in_order(right)


def test_a_date_corrected_together_with_two_scores(imports, circle):
    imports(lines := season())
    lines[2] = (week(9), lines[2][1] | {"Anna": 2, "Bruno": -10})
    assert imports(lines) == {"same": 4, "moved": 1}
    assert held(circle) == in_order(lines)


def test_all_dates_one_evening_out_take_their_jokers_and_bonuses_along(imports, circle):
    imports(season())
    circle.season(starts="2025-01-01", ends="2025-12-31", place_points=[3, 1], jokers=2)
    for number in (0, 1):
        services.play_joker(circle.club, week(number), circle.id("Anna"))
        services.add_bonus(circle.club, week(number), circle.id("Fabio"), number + 1)
    later = [(week(number + 1), points) for number, (_day, points) in enumerate(season())]
    assert imports(later) == {"moved": 5}
    assert held(circle) == in_order(later)
    assert [joker.night for joker in circle.club.jokers.all()] == [week(1), week(2)]
    assert [(b.night, b.points) for b in circle.club.bonuses.all()] == [(week(1), 1), (week(2), 2)]


def test_a_joker_stays_on_a_night_that_its_player_still_plays(imports, circle):
    lines = [*season(), (week(1), {"Anna": 4, "Gina": -4})]
    imports(lines)
    circle.season(starts="2025-01-01", ends="2025-12-31", place_points=[3, 1], jokers=1)
    for name in ("Anna", "Gina"):
        services.play_joker(circle.club, week(1), circle.id(name))
    imports([*lines[:-1], (week(8), lines[-1][1])])
    jokers = {joker.member.name: joker.night for joker in circle.club.jokers.all()}
    assert jokers == {"Anna": week(1), "Gina": week(8)}


@pytest.mark.parametrize(("answer", "count"), [("replace", 5), ("add", 6)])
def test_the_corrected_line_alone_has_to_be_decided(keeper, imports, circle, answer, count):
    imports(season())
    page = keeper.send(keeper.preview(as_text([(week(9), season()[2][1])])), numbers="results")
    assert "still open" in keeper.confirm(page).text
    keeper.confirm(page, dates=answer)
    assert (len(nights(circle)), nights(circle)[-1]) == (count, str(week(9)))


def test_a_date_that_is_gone_goes_unless_it_is_kept_and_is_then_left_alone(imports, circle):
    imports(season())
    assert imports(season()[1:]) == {"same": 4, "gone": 1}
    assert imports(season()[2:], dates="keep") == {"same": 3, "gone": 1}
    assert imports(season()[2:]) == {"same": 3}
    assert held(circle) == in_order(season()[1:])


def test_a_part_of_the_sheet_takes_nothing_away_by_default(imports, circle):
    imports(season())
    assert imports(season()[3:]) == {"same": 2, "gone": 3}
    assert held(circle) == in_order(season())


def test_another_years_sheet_is_not_gone(imports, circle):
    imports(season(2024))
    lines = [(day, {name: 2 * n for name, n in points.items()}) for day, points in season()]
    assert imports(lines) == {"new": 5}
    assert imports(lines[1:]) == {"same": 4, "gone": 1}
    assert len(nights(circle)) == 9


def test_evenings_from_an_unknown_sheet_are_listed_and_kept_by_default(imports, circle):
    imports(season())
    circle.club.evenings.update(imported_from="")
    assert imports(season()[1:]) == {"same": 4, "gone": 1}
    assert len(nights(circle)) == 5


def test_an_evening_changed_here_is_not_taken_out_by_default(keeper, circle):
    keeper.imports(f"{HANDS} / 24/01/2025,4,-1,-1,-1,-1 / 24/01/2025,1,1,1,1,-4")
    correct(Session.objects.get(played_on="2025-01-24"), 1, scores(4, 2, -2, -2, -2))
    keeper.imports(HANDS)
    assert len(nights(circle)) == 3


def test_moved_sessions_get_their_new_dates_in_an_import_of_several_steps(
    keeper, circle, monkeypatch
):
    keeper.imports(HANDS)
    monkeypatch.setattr(views, "STEP_SECONDS", -1)
    page = keeper.confirm(keeper.preview(HANDS.replace("/2025", "/2024")), dates="replace")
    assert keeper.send(page).status_code == 303
    days = circle.club.evenings.values_list("session__played_on", flat=True)
    assert sorted(map(str, days)) == nights(circle) == ["2024-01-10", "2024-01-17"]


def test_a_part_of_a_sheet_takes_no_earlier_evening_for_a_like_one(imports, circle):
    imports(lines := season())
    later = [lines[-1], *((week(20 + n), lines[n][1] | {"Anna": 20}) for n in range(3))]
    assert imports(later) == {"same": 1, "new": 3, "gone": 4}
    assert len(nights(circle)) == 8


def test_another_groups_sheet_corrects_nothing(imports, circle):
    imports(season())
    others = [(week(n), {"Anna": 5, "Fabio": n, "Gina": -5 - n}) for n in (0, 1, 9)]
    assert imports(others) == {"taken": 2, "new": 1}
    assert len(nights(circle)) == 6


def test_scores_that_repeat_by_chance_in_a_new_year_are_new(imports, circle):
    imports(season(2024))
    assert imports([(week(9), season()[0][1]), (week(10), season()[1][1])]) == {"new": 2}


@pytest.mark.parametrize("more", [[], [(week(n), {"Fabio": n, "Gina": -n}) for n in range(9, 15)]])
def test_dates_a_day_out_with_other_scores_are_asked_about(keeper, imports, circle, more):
    imports(season())
    lines = [
        (day + datetime.timedelta(1), points | {"Anna": day.day + 20}) for day, points in season()
    ]
    page = keeper.send(keeper.preview(as_text(lines + more)), numbers="results")
    assert page.context["job"].counts["maybe_moved"] == len(page.context["decisions"].open) == 5
    keeper.confirm(keeper.send(page, for_all="replace"))
    assert held(circle) == in_order(lines + more)


@pytest.mark.parametrize(
    ("old", "new"), [("17/01", "18/01"), ("1,1,1,-4,1", "1,1,1,-4,1 / 17/01/2025,0,0,0,1,-1")]
)
def test_a_corrected_evening_keeps_its_stake_and_its_debts(keeper, circle, old, new):
    keeper.imports(HANDS, stake="0.50", unpaid="on")
    assert circle.balances()["Bruno"] == 200
    page = keeper.send(keeper.preview(HANDS.replace(old, new)), numbers="payouts")
    assert keeper.confirm(page).status_code == 303
    assert circle.balances()["Bruno"] == 200


def test_a_session_that_is_gone_goes_to_the_trash(keeper, circle):
    keeper.imports(f"{HANDS} / 24/01/2025,4,-1,-1,-1,-1 / 24/01/2025,1,1,1,1,-4")
    keeper.imports(HANDS)
    assert len(nights(circle)) == 2
    assert Session.with_deleted.get(played_on="2025-01-24").deleted_at


def test_a_corrected_spelling_is_asked_about(keeper):
    keeper.imports(HANDS.replace("Anna", "Giusepe"))
    assert "Is this Giusepe?" in keeper.preview(HANDS.replace("Anna", "Giuseppe")).text


def test_a_corrected_number_is_remembered(keeper, circle):
    text = HANDS.replace("-1,4,", "-1,44,")
    keeper.confirm(keeper.send(keeper.preview(text), cell_at="C 3", cell_is="4"))
    assert keeper.preview(text).context["job"].counts == {"same": 2}


def test_a_corrected_date_is_remembered_for_its_own_row_alone(keeper):
    keeper.confirm(keeper.send(keeper.preview(HANDS), cell_at="A5", cell_is="10/01/2025"))
    assert keeper.preview(HANDS).context["job"].counts == {"same": 2}


def test_a_question_keeps_what_was_filled_in(keeper):
    page = keeper.send(keeper.preview(HANDS), stake="0.50", cell_at="C3", cell_is="four")
    page = keeper.send(page, take_back="cell:C3")
    assert page.context["form"]["stake"].value() == "0.50"
    assert "Nothing was changed at “Z99”" in keeper.send(page, cell_at="Z99", cell_is="4").text


def a_line(rng, day):
    points = [rng.randint(-30, 30) or 31 for _person in range(4)]
    return day, dict(zip(rng.sample(PEOPLE, 5), [*points, -sum(points) or 1], strict=True))


def edit(rng, lines):
    number = rng.randrange(len(lines))
    (day, points), (other, _points) = lines[number], rng.choice(lines)
    changed = points | {
        name: rng.randint(1, 30) for name in rng.sample([*points], rng.randint(1, 5))
    }
    lines[number : number + 1] = rng.choice(
        [
            [],
            [lines[number], a_line(rng, week(rng.randrange(30)))],
            [lines[number]] * 2,
            [(day, changed)],
            [(other, points)],
            [(week(rng.randrange(30)), rng.choice([points, changed]))],
            [a_line(rng, day)],
        ]
    )


@pytest.mark.parametrize("seed", range(2 * FUZZ))
def test_after_any_edits_the_club_equals_the_last_sheet(imports, circle, seed):
    rng = random.Random(seed)
    lines = [a_line(rng, week(number)) for number in range(12)]
    for _import in range(8):
        imports(lines)
        assert held(circle) == in_order(lines)
        for _edit in range(rng.randint(1, 2)):
            edit(rng, lines)
        if rng.random() < 0.15:
            lines = [(day + datetime.timedelta(weeks=1), points) for day, points in lines]
