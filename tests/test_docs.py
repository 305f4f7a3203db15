import doctest
import re
from pathlib import Path

import pytest

from scorekeeper import scoring
from scorekeeper.scoring import variants
from scorekeeper.scoring.house import READERS

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
REFERENCE = DOCS / "reference"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


def test_the_python_example_runs_as_shown():
    outcome = doctest.testfile(
        str(REFERENCE / "python-api.md"), module_relative=False, encoding="utf-8"
    )
    assert (outcome.failed, outcome.attempted > 5) == (0, True)


def test_every_public_name_variant_and_rule_is_documented():
    api, rules = ((REFERENCE / page).read_text() for page in ("python-api.md", "house-rules.md"))
    assert [name for name in scoring.__all__ if f"`{name}" not in api] == []
    assert [key for key in (*scoring.VARIANTS, *READERS) if f"`{key}`" not in rules] == []


def test_the_example_declaration_is_a_playable_variant():
    source = re.search(r"```python(.*?)```", (DOCS / "adding-a-variant.md").read_text(), re.S)[1]
    game = eval(source.strip(), vars(variants))
    table = scoring.open_table(game, scoring.make_rules(game), "ABCDE")
    assert scoring.score_row(table, scoring.Call(caller="A", points=81)).payouts["A"] == 12


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in PAGES[0].read_text()


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
