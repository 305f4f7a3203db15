import sys
import unicodedata

import pytest

from scorekeeper.common import names
from scorekeeper.common.errors import Refused
from tests.support.marks import MOST_SWAPS, watch_normalising


@pytest.mark.parametrize("compare", [names.fold, names.sort_key])
def test_a_long_run_of_marks_is_cut_before_it_is_normalised(monkeypatch, compare):
    swaps = watch_normalising(monkeypatch)
    compare("\u0301\u0316" * 2_000)
    assert max(swaps) <= MOST_SWAPS


def test_no_character_is_composed_of_more_than_cleaning_allows_for():
    letters = map(chr, range(sys.maxunicode + 1))
    assert max(len(unicodedata.normalize("NFD", each)) for each in letters) == names.MOST_COMPOSED


def test_a_text_is_measured_as_it_is_stored():
    typed = unicodedata.normalize("NFD", "\u1f82")
    assert names.clean_text(typed * 40 + " \0\u200b" * 1_000, 40, "name") == "\u1f82" * 40
    with pytest.raises(Refused, match="longer than 40"):
        names.clean_text(typed * 41, 40, "name")
