import random
import sys
import unicodedata
from pathlib import Path

import pytest

import scorekeeper
from scorekeeper.common import names
from scorekeeper.common.errors import Refused
from scorekeeper.common.unicode import normalized
from tests.support.marks import MOST_SWAPS, marks, watch_normalising

FORMS = ["NFC", "NFD", "NFKC", "NFKD"]
# Marks of several classes, letters that become marks, and letters that compose.
AWKWARD = "\u0301\u0316\u0327\u0344\u0345\u05b0\u0f71\u0f73\uff9e\u1100\u1161\u11a8\u1f82\u03b1か"


@pytest.mark.parametrize("form", FORMS)
def test_a_text_is_normalised_as_python_would(form):
    rng = random.Random(1)
    for _ in range(200):
        runs = ("".join(rng.choices(AWKWARD, k=rng.randrange(300))) for _ in range(3))
        text = rng.choice("aé ").join(runs)
        assert normalized(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", [marks(4_000), "\u0f73" * 4_000, "\u0301\uff9e" * 2_000])
def test_python_is_never_left_a_long_run_of_marks_to_sort(monkeypatch, form, text):
    swaps = watch_normalising(monkeypatch)
    normalized(form, text)
    assert max(swaps) <= MOST_SWAPS


def test_no_other_module_normalises():
    package = Path(scorekeeper.__file__).parent
    users = [path for path in package.rglob("*.py") if "normalize(" in path.read_text("utf-8")]
    assert users == [package / "common" / "unicode.py"]


def test_no_character_is_composed_of_more_than_cleaning_allows_for():
    letters = map(chr, range(sys.maxunicode + 1))
    assert max(len(unicodedata.normalize("NFD", each)) for each in letters) == names.MOST_COMPOSED


def test_a_text_is_measured_as_it_is_stored():
    typed = unicodedata.normalize("NFD", "\u1f82")
    assert names.clean_text(typed * 40 + " \0\u200b" * 1_000, 40, "name") == "\u1f82" * 40
    with pytest.raises(Refused, match="longer than 40"):
        names.clean_text(typed * 41, 40, "name")
