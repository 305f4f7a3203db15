"""Unicode normalisation at a cost in step with the length of the text.

`unicodedata.normalize` sorts a run of combining marks by insertion, and no other thread runs
meanwhile, so one long run would stop the whole server. Only this module calls it.
"""

import re
import unicodedata
from itertools import groupby
from typing import Literal

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

LONGEST_UNSORTED = 100
# No character below U+0300 is a mark, or decomposes into marks alone.
_MAY_BE_MARKS = re.compile(f"[^\x00-\u02ff]{{{LONGEST_UNSORTED + 1},}}")


def normalized(form: Form, text: str) -> str:
    """What `unicodedata.normalize` gives."""
    if len(text) > LONGEST_UNSORTED and not text.isascii():
        apart: Form = "NFKD" if "K" in form else "NFD"
        text = _MAY_BE_MARKS.sub(lambda run: _with_sorted_marks(apart, run[0]), text)
    return unicodedata.normalize(form, text)


def _with_sorted_marks(form: Form, text: str) -> str:
    apart = text.translate({ord(char): unicodedata.normalize(form, char) for char in set(text)})
    runs = groupby(apart, lambda char: unicodedata.combining(char) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _is_mark, run in runs)
