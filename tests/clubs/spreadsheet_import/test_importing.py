import datetime
from itertools import count, cycle
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.clubs import services
from scorekeeper.clubs.results.moving import move_table
from scorekeeper.clubs.results.refresh import locked_club
from scorekeeper.clubs.services.results import add_result
from scorekeeper.clubs.spreadsheet_import import storing, views
from scorekeeper.common import transactions
from scorekeeper.common.errors import Refused
from scorekeeper.play.models import Hand, Session
from tests.clubs.support import FIVE, correct, scores, won
from tests.exchange.grid.samples import sheet
from tests.play.support import text_of
from tests.support.sessions import in_use

from .support import HANDS, HEADER, RESULTS, TOTALS, Fields, Keeper, nights, points, year_of_results

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

either_kind = pytest.mark.parametrize("text", [HANDS, RESULTS], ids=["hands", "results"])
DATES = ["2025-01-10", "2025-01-17"]
CORRECTED = {
    HANDS: HANDS.replace("2,1,-1,-1,-1", "1,2,-1,-1,-1"),
    RESULTS: RESULTS.replace(",1,5,", ",0,6,"),
}


@pytest.fixture
def keeper(client, circle):
    return Keeper(client, circle)


def reasons(page):
    return [each.reason for each, _field in page.context["decisions"].questions]


@either_kind
def test_all_dates_go_in_at_once_and_only_when_confirmed(keeper, circle, text):
    page = keeper.preview(text)
    assert nights(circle) == []
    keeper.confirm(page)
    assert (nights(circle), points(circle)) == (DATES, TOTALS)
    assert Hand.objects.count() == (4 if text == HANDS else 0)


@either_kind
def test_a_second_tap_and_a_second_import_add_nothing(keeper, circle, text):
    page = keeper.preview(text)
    assert [keeper.confirm(page).status_code for _tap in range(2)] == [303, 303]
    assert "Nothing to import" in keeper.preview(text).text
    assert (nights(circle), points(circle)) == (DATES, TOTALS)


def test_a_tap_that_overtakes_another_does_not_double_its_dates(keeper, circle, monkeypatch):
    page, run = keeper.preview(HANDS.replace("Elena", "Zeno")), storing.Job.run

    def after_the_other_tap(*arguments):
        monkeypatch.undo()
        keeper.confirm(page)
        return run(*arguments)

    monkeypatch.setattr(storing.Job, "run", after_the_other_tap)
    assert keeper.confirm(page).status_code == 303
    assert (nights(circle), len(circle.roster())) == (DATES, 8)


@either_kind
def test_a_corrected_date_is_offered_for_replacement_and_an_added_one_goes_in(keeper, circle, text):
    keeper.imports(text)
    page = keeper.preview(CORRECTED[text] + " / 24/01/2025,4,-1,-1,-1,-1")
    assert "New: 1. Changed: 1. Moved: 0. Gone: 0. Already in the club: 1." in text_of(page)
    assert [keeper.confirm(page).status_code for _tap in range(2)] == [303, 303]
    assert nights(circle) == [*DATES, "2025-01-24"]
    assert points(circle) == {"Anna": 3, "Bruno": 4, "Carla": 2, "Dario": -5, "Elena": -4}
    assert in_use().count() == (3 if text == HANDS else 0)


def test_a_corrected_date_can_be_kept(keeper, circle):
    keeper.imports(RESULTS)
    keeper.imports(CORRECTED[RESULTS], dates="keep")
    assert points(circle) == TOTALS


@either_kind
def test_an_evening_whose_date_was_corrected_moves(keeper, circle, text):
    keeper.imports(text)
    page = keeper.preview(text.replace("17/01", "18/01"))
    assert reasons(page) == ["This evening was imported with another date."]
    keeper.confirm(page)
    assert (nights(circle), points(circle)) == (["2025-01-10", "2025-01-18"], TOTALS)
    assert not in_use().filter(played_on=DATES[1])


def test_a_night_moved_in_the_club_is_still_recognised_and_stays_moved(keeper, circle):
    keeper.imports(RESULTS)
    with locked_club(circle.club) as club:
        move_table(club, club.evenings.get(played_on=DATES[0]), datetime.date(2025, 1, 9))
    assert "Nothing to import" in keeper.preview(RESULTS).text
    keeper.imports(CORRECTED[RESULTS])
    assert (nights(circle), points(circle)["Bruno"]) == (["2025-01-09", DATES[1]], 5)


def test_an_imported_evening_that_was_changed_here_is_kept_unless_told(keeper, circle):
    keeper.imports(HANDS)
    correct(Session.objects.get(played_on=DATES[0]), 1, scores(4, 2, -2, -2, -2))
    assert reasons(keeper.preview(HANDS))[0].endswith("It has since been changed here.")
    keeper.imports(HANDS)
    assert points(circle)["Anna"] == 2


@pytest.mark.parametrize(("answer", "anna"), [(None, 1), ("add", 2), ("replace", 0)])
def test_a_table_played_here_is_neither_doubled_nor_overwritten_unasked(
    keeper, circle, answer, anna
):
    circle.evening(won("Anna", "Bruno"), on=DATES[0])
    page = keeper.preview(RESULTS)
    assert reasons(page) == ["The club already has another table on this date."]
    keeper.confirm(page, dates=answer)
    assert points(circle)["Anna"] == anna
    assert Session.objects.count() == 1


def test_a_table_played_here_with_the_sheets_totals_is_the_same_evening(keeper, circle):
    circle.evening(won("Anna", "Bruno"), won("Bruno"), on=DATES[0])
    assert not reasons(keeper.preview(RESULTS))
    keeper.imports(RESULTS)
    assert (nights(circle), points(circle)) == (DATES, TOTALS)


def test_a_result_typed_after_the_preview_is_asked_about_first(keeper, circle):
    page = keeper.preview(RESULTS)
    add_result(circle.club, datetime.date(2025, 1, 10), {"Anna": 3, "Bruno": -3})
    assert len(reasons(keeper.confirm(page))) == 1
    assert nights(circle) == DATES[:1]


def test_two_tables_of_one_date_are_two_and_one_can_be_corrected(keeper, circle):
    first = "Data,#,A,B,C,D,E,F,G,H,I,J / 10/01/25,1,2,1,-1,-1,-1 / 10/01/25,1,,,,,,%s,-1,-1,-1"
    keeper.imports(first % "2,1")
    kept = circle.club.evenings.get(seats__member__name="A").pk
    keeper.imports(first % "1,2")
    assert circle.club.evenings.get(seats__member__name="A").pk == kept
    assert (nights(circle), points(circle)["G"]) == (DATES[:1] * 2, 2)


def test_matched_names_are_remembered_and_a_missing_accent_is_asked_about(keeper, circle):
    services.add_members(circle.club, ["Luigi", "Niccolò"])
    text = "Data,Gigi,Niccolo / 10/01/2025,3,-3 / 17/01/2025,-5,5"
    page = keeper.preview(text)
    assert "Is this Niccolò?" in page.text
    assert "still open" in keeper.confirm(page).text
    keeper.confirm(page, names={"Gigi": circle.id("Luigi"), "Niccolo": circle.id("Niccolò")})
    page = keeper.preview(text + " / 24/01/2025,9,-9")
    assert not page.context["decisions"].new_names
    keeper.confirm(page)
    assert points(circle) == {"Luigi": 7, "Niccolò": -7}


def test_new_names_are_members_on_the_first_import_and_guests_later(keeper, circle):
    keeper.imports("Data,Anna,Ugo / 10/01/2025,3,-3 / 17/01/2025,-5,5")
    keeper.imports("Data,Anna,Vera / 10/02/2025,3,-3 / 17/02/2025,-5,5")
    assert (circle.roster()["Ugo"], circle.roster()["Vera"]) == ("member", "guest")


def test_two_names_at_one_table_cannot_be_one_member(keeper, circle):
    page = keeper.preview(RESULTS.replace("Elena", "Ni"))
    refused = keeper.confirm(page, names={"Ni": circle.id("Anna")})
    assert (refused.status_code, nights(circle)) == (422, [])
    assert "Anna and Ni sat at one table" in refused.text
    assert refused.context["decisions"].new_names[0].value() == str(circle.id("Anna"))


@pytest.mark.parametrize(("told", "owed"), [({}, None), ({"unpaid": "on"}, 400)])
def test_old_evenings_with_a_stake_are_settled_unless_told(client, staked, told, owed):
    Keeper(client, staked).imports(HANDS, **told)
    assert staked.balances().get("Bruno") == owed
    assert set(Session.objects.values_list("stake_cents", flat=True)) == {100}


def test_an_evening_that_the_tab_has_paid_is_not_replaced(client, staked):
    keeper = Keeper(client, staked)
    keeper.imports(HANDS, unpaid="on")
    staked.pay(*staked.debts()[0])
    page = keeper.preview(CORRECTED[HANDS])
    assert 'value="replace"' not in page.text
    keeper.confirm(page, dates="replace")
    assert points(staked) == TOTALS


def test_a_long_import_shows_its_progress_step_by_step(keeper, circle, monkeypatch):
    monkeypatch.setattr(views, "STEP_SECONDS", -1)
    page = keeper.confirm(keeper.preview(year_of_results([*FIVE, "Ugo"], 3)))
    assert "Dates imported: 1 of 3" in page.text
    page = keeper.send(page)
    assert "Dates imported: 2 of 3" in page.text
    assert keeper.send(page).status_code == 303
    assert (len(nights(circle)), circle.roster()["Ugo"]) == (3, "member")


def test_an_import_that_broke_off_leaves_whole_dates_and_is_finished_by_another(
    keeper, circle, monkeypatch
):
    attach = storing.attach

    def only_the_first(club, *arguments, **options):
        if club.evenings.exists():
            raise Refused("broken", "The second one fails.")
        return attach(club, *arguments, **options)

    monkeypatch.setattr(storing, "attach", only_the_first)
    assert "The second one fails." in keeper.confirm(keeper.preview(HANDS)).text
    assert (nights(circle), Session.objects.count()) == (DATES[:1], 1)
    monkeypatch.undo()
    keeper.imports(HANDS)
    assert (nights(circle), points(circle)) == (DATES, TOTALS)


def test_a_club_without_room_for_all_dates_takes_none(keeper, circle, monkeypatch):
    monkeypatch.setattr("scorekeeper.clubs.limits.EVENINGS", 1)
    assert "at most 1 of these" in keeper.confirm(keeper.preview(RESULTS)).text
    assert nights(circle) == []


def test_a_sheet_without_a_date_or_a_year_is_asked_for_it(keeper, circle):
    page = keeper.preview("Anna,Bruno,Carla / 2,-1,-1")
    assert list(keeper.confirm(page).context["form"].errors) == ["date"]
    keeper.confirm(page, date="2024-05-06")
    page = keeper.preview(RESULTS.replace("/2025", ""))
    assert "In which year was “10/01”?" in page.text
    keeper.confirm(keeper.send(page, year="2025"))
    assert nights(circle) == ["2024-05-06", *DATES]


def test_a_club_remembers_how_its_sheet_is_read_until_that_is_taken_back(keeper, circle):
    text = "Data,Anna,Ospite,Bruno,Carla / 10/01/25,3,FALSE,-3, / 17/01/25,-5,TRUE,5,malata"
    page = keeper.send(keeper.preview(text), **{"column:Ospite": "skip", "absent:malata": "yes"})
    keeper.confirm(keeper.send(page, **{"column:Carla": "person"}))
    keeper.imports(f"{text} / 24/01/25,malata,TRUE,1,-1")
    assert points(circle) == {"Anna": -2, "Bruno": 3, "Carla": -1}
    page = keeper.send(keeper.preview(text), take_back="column:Ospite")
    assert "Is “Ospite” a person?" in page.text


def test_a_reading_changed_while_confirming_is_shown_before_it_is_stored(keeper, circle):
    page = keeper.confirm(keeper.preview(RESULTS), **{"column:Elena": "skip"})
    assert "The sheet was read again." in page.text
    assert nights(circle) == []


def test_results_chosen_outside_the_club_are_handed_over_to_it(client, keeper, circle):
    client.get(circle.url)
    page = client.post("/import/", {"file": SimpleUploadedFile("a.csv", sheet(RESULTS))})
    assert f'formaction="{keeper.url}"' in page.text
    assert client.post("/import/", Fields(page).values | {"action": "import"}).status_code == 200
    keeper.confirm(keeper.send(page, handed_over=""))
    assert (points(circle), Session.objects.count()) == (TOTALS, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2 / 3,4", "beside rows of scores"),
        (RESULTS.replace("Elena", "E" * 41), "longer than 40 characters"),
        (HEADER, "There are no scores"),
    ],
)
def test_a_sheet_that_cannot_be_taken_is_refused_with_its_cause_and_a_template(keeper, text, cause):
    page = keeper.preview(text)
    assert page.status_code == 422
    assert cause in page.text
    assert "/import/template/?layout=long" in page.text


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (RESULTS.replace("17/01", "31/02"), "Row 3, column A:"),
        ("Nome,10/01/25,31/02/25 / Anna,5,-3 / Bruno,-5,3", "Row 1, column C:"),
    ],
)
def test_a_result_under_a_mistyped_date_does_not_join_the_night_before(keeper, text, place):
    page = keeper.send(keeper.preview(text), numbers="results")
    assert page.context["sheet"].open[0].message.startswith(f"{place} “31/02/2")


def test_a_year_taken_from_the_title_can_be_changed_and_then_moves_every_date(keeper, circle):
    text = f"Circolo 1985 / {RESULTS.replace('/2025', '')}"
    keeper.imports(text)
    page = keeper.preview(text)
    assert Fields(page).values["year"] == [""]
    keeper.confirm(keeper.send(page, year="2025"), dates="replace")
    assert (nights(circle), points(circle)) == (DATES, TOTALS)


def test_the_keeper_can_say_that_those_on_zero_were_there(keeper, circle):
    text = f"{HEADER},Fabio,Gina / 10/01/25,8,3,-4,-4,-3,0,0 / 17/01/25,0,0,5,-1,-2,-9,7"
    page = keeper.preview(text)
    assert "Somebody with a 0" in page.text
    keeper.confirm(keeper.send(page, zeros="played"))
    assert [evening.seats.count() for evening in circle.club.evenings.all()] == [7, 7]
    assert keeper.preview(text).context["job"].counts == {"same": 2}


def test_a_file_that_is_no_spreadsheet_goes_on_to_the_import_page(keeper):
    page = keeper.preview('{"club_format": 1}')
    assert (page.status_code, page.url) == (307, "/import/")


def test_a_sheet_of_nothing_but_dummies_is_refused(keeper):
    page = keeper.preview("Data,Morto 1,Morto 2 / 10/01/25,1,-1 / 17/01/25,-3,3")
    assert page.status_code == 422


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("rows", [1, 2], ids=["results", "hands"])
def test_many_quick_dates_leave_gaps_for_other_writers(keeper, circle, monkeypatch, rows):
    payouts = cycle(["2,1,-1,-1,-1", "-1,4,-1,-1,-1", "1,1,1,-4,1"])
    lines = [f"{day}/01/2025,{next(payouts)}" for day in range(1, 29) for _row in range(rows)]
    page = keeper.preview(" / ".join([HEADER, *lines]))
    assert "28 dates" in page.text
    # By this clock every transaction takes a tenth of the time between two pauses.
    pauses, ticks = [], count(step=transactions.WORK_SECONDS / 10)
    clock = SimpleNamespace(monotonic=ticks.__next__, sleep=pauses.append)
    monkeypatch.setattr(transactions, "time", clock)
    monkeypatch.setattr(views, "STEP_SECONDS", 600)
    assert keeper.confirm(page).status_code == 303
    assert len(nights(circle)) == 28
    assert len(pauses) >= 2
