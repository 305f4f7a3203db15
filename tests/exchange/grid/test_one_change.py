"""One cell, row or column of a clean sheet changes. The reader asks, or reads just that change."""

import random
from collections import Counter
from itertools import accumulate

import pytest

from scorekeeper.exchange.grid import Unanswered
from tests.exchange.evenings import FUZZ

from .samples import csv, read

PEOPLE = ["Giuseppe", "Giancarlo", "Gianni", "Ștefan", "Niccolò", "Lucia", "Maria Pia"]
DAYS = ["07/03/2025", "14/03/2025", "21/03/2025", "28/03/2025", "04/04/2025"]
WORDS = ["assente", "x", "#N/A", "l2", "-l", "malato", "Sì", "?", "tre punti", "Ugo", "O"]
HEADINGS = ["Tessera", "Quota", "Valore", "Quanto", "Mise", "Età", ""]


def hands(rng):
    """Three or four on each date: the date, the hand's number, and what each person got."""
    for day in DAYS[:3]:
        for number in range(1, rng.randint(4, 5)):
            shape, unit = (
                rng.choice([[2, 1, -1, -1, -1], [4, -1, -1, -1, -1]]),
                rng.choice([1, -1, 2]),
            )
            yield (
                day,
                number,
                dict(zip(PEOPLE, [n * unit for n in rng.sample(shape, 5)], strict=False)),
            )


def results(rng):
    for day in DAYS:
        scores = [rng.randint(-15, 15) or 16 for _person in range(4)]
        yield day, "", dict(zip(rng.sample(PEOPLE, 5), [*scores, -sum(scores)], strict=True))


class Score(int):
    """A cell that knows whose score it is, and of which date."""

    def of(self, day, name):
        self.key = day, name
        return self


def cell(line, name):
    day, _number, scores = line
    return Score(scores[name]).of(day, name) if name in scores else ""


def people_in(lines):
    return [name for name in PEOPLE if any(name in line[2] for line in lines)]


def in_columns(lines):
    names, labels = people_in(lines), 1 + bool(lines[0][1])
    body = ([*line[:labels], *(cell(line, name) for name in names)] for line in lines)
    return [[*["Data", "Mano"][:labels], *names], *body]


def in_rows(lines):
    if lines[0][1]:
        lines = [(None, number, scores) for number, (*_rest, scores) in enumerate(lines, start=1)]
    header = ["Nome", *(day or f"Mano {number}" for day, number, _scores in lines)]
    return [header, *([name, *(cell(line, name) for line in lines)] for name in people_in(lines))]


def in_a_list(lines):
    labels = 1 + bool(lines[0][1])
    body = ([*line[:labels], name, cell(line, name)] for line in lines for name in line[2])
    return [[*["Data", "Mano"][:labels], "Nome", "Punti"], *body]


def scores_in(rows):
    totals = Counter()
    for score in (each for row in rows for each in row if isinstance(each, Score)):
        totals[score.key] += score
    return totals


def any_score(rng, rows):
    cells = [(row, n) for row in rows for n, each in enumerate(row) if isinstance(each, Score)]
    return rng.choice(cells)


def a_word(rng, rows):
    row, column = any_score(rng, rows)
    row[column] = rng.choice(WORDS)


def a_blank(rng, rows):
    row, column = any_score(rng, rows)
    row[column] = ""


def a_blank_row(rng, rows):
    row = rng.choice(rows[1:])
    row[:] = [""] * len(row)


def a_repeated_row(rng, rows):
    number = rng.randrange(len(rows))
    rows.insert(number, rows[number])


def a_row_repeated_at_the_end(rng, rows):
    rows.append(rng.choice(rows))


def a_repeated_column(rng, rows):
    column = any_score(rng, rows)[1]
    for row in rows:
        row.insert(column, row[column])


def an_extra_column(rng, rows):
    column, heading = rng.randint(0, len(rows[0])), rng.choice(HEADINGS)
    numbers = rng.choice([range(20, 21), range(1, 5), range(100, 999), range(-9, 10)])
    for row in rows:
        row.insert(column, heading if row is rows[0] else rng.choice(numbers))


def read_scores(rows):
    totals = Counter()
    for row in read(csv(rows)).rows:
        day = row.date and f"{row.date:%d/%m/%Y}"
        totals.update({(day, name): score for name, score in row.payouts.items()})
    return totals


@pytest.mark.parametrize(
    "change",
    [
        a_word,
        a_blank,
        a_blank_row,
        a_repeated_row,
        a_row_repeated_at_the_end,
        a_repeated_column,
        an_extra_column,
    ],
)
@pytest.mark.parametrize("layout", [in_columns, in_rows, in_a_list])
@pytest.mark.parametrize("lines", [hands, results])
def test_one_change_gives_a_question_or_exactly_that_change(lines, layout, change):
    for seed in range(10 * FUZZ):
        rng = random.Random(seed)
        rows = layout(list(lines(rng)))
        try:
            assert read_scores(rows) == scores_in(rows)
        except Unanswered as asked:
            # By chance, results can also pass for a season's standings.
            assert (lines, asked.code) == (results, "ambiguous_numbers")
        change(rng, rows)
        try:
            assert read_scores(rows) == scores_in(rows), csv(rows).decode()
        except Unanswered as asked:
            assert all(question.choices for question in asked.questions)


@pytest.mark.parametrize("change", [a_word, a_blank, a_repeated_row, an_extra_column])
def test_one_change_among_running_totals_leaves_everybodys_last_number(change):
    for seed in range(10 * FUZZ):
        rng = random.Random(seed)
        running = accumulate(
            (line[2] for line in hands(rng)), lambda a, b: {n: a[n] + b[n] for n in a}
        )
        rows = in_columns([(DAYS[0], n, scores) for n, scores in enumerate(running, start=1)])
        change(rng, rows)
        last = {each.key: each for row in rows for each in row if isinstance(each, Score)}
        try:
            assert read_scores(rows) == Counter(last), csv(rows).decode()
        except Unanswered as asked:
            assert all(question.choices for question in asked.questions)
