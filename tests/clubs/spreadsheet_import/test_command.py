import pytest
from django.core.management import CommandError

from scorekeeper.clubs import services
from tests.clubs.support import won

from .support import HANDS, HEADER, RESULTS, TOTALS, nights, points, run_import

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

GROWN = RESULTS.replace(",1,5,", ",0,6,") + " / 24/01/2025,4,-1,-1,-1,-1"


@pytest.fixture
def run(circle, tmp_path):
    return lambda text, *options: run_import(circle, tmp_path / "sheet.csv", text, *options)


def test_a_dry_run_stores_nothing_and_a_repeat_adds_nothing(run, circle):
    assert "2025-01-10 is new: Anna +1, Bruno +5" in run(HANDS.replace("Elena", "Ugo"), "--dry-run")
    assert (nights(circle), len(circle.roster())) == ([], 7)
    assert "Stored 2025-01-17 (2 of 2)" in run(HANDS)
    assert "0 of the sheet's 2 dates stored" in run(HANDS)
    assert points(circle) == TOTALS


@pytest.mark.parametrize(("flag", "anna"), [("--replace", 3), ("--only-new", 4)])
def test_a_corrected_date_is_a_question_that_a_flag_answers(run, circle, flag, anna):
    run(RESULTS)
    with pytest.raises(CommandError, match=rf"2025-01-10: .* other scores. Add .*{flag}"):
        run(GROWN)
    assert len(nights(circle)) == 2
    run(GROWN, flag)
    assert (len(nights(circle)), points(circle)["Anna"]) == (3, anna)


@pytest.mark.parametrize(
    ("flags", "left"),
    [(["--replace"], 2), (["--gone", "remove"], 2), (["--replace", "--gone", "keep"], 3)],
)
def test_a_date_that_is_gone_is_listed_and_asked_about(run, circle, flags, left):
    run(RESULTS + " / 24/01/2025,4,-1,-1,-1,-1")
    with pytest.raises(CommandError, match=r"2025-01-24: .* Add --gone remove or --gone keep"):
        run(RESULTS)
    assert "January 24, 2025: Anna +4" in run(RESULTS, *flags)
    assert len(nights(circle)) == left
    assert "Gone" not in run(RESULTS)


@pytest.mark.parametrize(("answer", "count"), [("yes", 2), ("no", 3)])
def test_a_line_that_may_have_moved_has_its_own_option(run, circle, answer, count):
    run(RESULTS)
    line = (f"{HEADER} / 18/01/2025,-1,-1,5,-2,-1", "--numbers", "results", "--replace")
    with pytest.raises(CommandError, match="Add --moved yes or --moved no"):
        run(*line)
    run(*line, "--moved", answer)
    assert len(nights(circle)) == count


def test_replacing_never_reaches_a_table_played_here(run, circle):
    circle.evening(won("Anna", "Bruno"), on="2025-01-10")
    with pytest.raises(CommandError, match=r"another table on this date\. Add --only-new"):
        run(RESULTS, "--replace")
    run(RESULTS, "--again")
    assert len(nights(circle)) == 3


def test_names_are_matched_once(run, circle):
    services.add_members(circle.club, ["Luigi", "Niccolò"])
    text = "Data,Gigi,Niccolo,Ugo / 10/01/2025,3,-4,1 / 17/01/2025,-5,7,-2"
    with pytest.raises(CommandError, match='Add --name "Niccolo=Niccolò"'):
        run(text)
    run(text, "--name", "Niccolo=Niccolò", "--name", "gigi=luigi", "--new-names", "guests")
    run(text + " / 24/01/2025,9,-9,")
    assert points(circle) == {"Luigi": 7, "Niccolò": -6, "Ugo": -1}
    assert circle.roster()["Ugo"] == "guest"


@pytest.mark.parametrize(("options", "owed"), [([], None), (["--unpaid"], 200)])
def test_a_stake_is_settled_unless_told(run, circle, options, owed):
    run(HANDS, "--stake", "0.50", *options)
    assert circle.balances().get("Bruno") == owed


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (RESULTS, ["--club", "0"], "There is no club 0"),
        ("A,B,C / 2,-1,-1", [], "Add --date"),
        (RESULTS, ["--date", "2025-01-01"], "Drop --date"),
        (RESULTS.replace("/2025", ""), [], "Add --year"),
        (RESULTS, ["--name", "Ugo=Anna"], "nobody on the sheet is called Ugo"),
        (RESULTS, ["--stake", "1"], "carry no money"),
        ("A,B / 3,5 / 7,6", ["--numbers", "results"], "result needs a date"),
        (RESULTS + " / ,1,-1" * 50, ["--numbers", "results"], "50 tables on one date"),
        (HANDS, ["--variant", "scoperta"], "takes 2 people"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(run, circle, text, options, cause):
    with pytest.raises(CommandError, match=cause):
        run(text, *options)
    assert (nights(circle), len(circle.roster())) == ([], 7)
