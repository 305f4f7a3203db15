"""Runs of combining marks, and counting what they cost Python to normalise."""

import unicodedata
from collections import Counter

# The longest text that is normalised is a note, cut to 804 marks. That takes 402 × 402 swaps.
MOST_SWAPS = 402**2


def marks(length):
    """In the order that is the most work to sort."""
    return "a" + "\u0301" * (length // 2) + "\u0316" * (length // 2 - 1)


def watch_normalising(monkeypatch):
    """A list that gets, for each call from now on, how many pairs of marks it has to swap."""
    normalize, swaps = unicodedata.normalize, []

    def counting(form, text):
        count, run = 0, Counter()
        for char in "" if text.isascii() else text:
            for part in normalize("NFKD" if "K" in form else "NFD", char):
                if rank := unicodedata.combining(part):
                    count += sum(seen for other, seen in run.items() if other > rank)
                    run[rank] += 1
                else:
                    run.clear()
        swaps.append(count)
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", counting)
    return swaps
