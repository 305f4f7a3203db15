import gettext

import pytest

from tools import messages

TRANSLATIONS = {
    "Dealer": {"it": ["Mazziere"], "ro": ["Împarte"]},
    "{name} won": {"it": ["{name} ha vinto"], "ro": ["{name} a câștigat"]},
    "It's over": {"it": ["È finita"], "ro": ["Gata"]},
    "May": {"it": ["maggio"], "ro": ["mai"]},
    "%(count)s hand": {
        "it": ["Una mano", "%(count)s mani"],
        "ro": ["O mână", "%(count)s mâini", "%(count)s de mâini"],
    },
}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "scorekeeper").mkdir()
    (tmp_path / "templates").mkdir()
    (tmp_path / "scorekeeper/words.py").write_text('_("Dealer")\ngettext_noop("{name} won")\n')
    (tmp_path / "templates/sheet.html").write_text(
        '<p>\n    {% translate "It\'s over" %}\n  {% translate "May" context "month" %}'
        "{% blocktranslate trimmed count count=n %}\n{{ count }} hand\n"
        "{% plural %}{{ count }} hands{% endblocktranslate %}"
    )
    messages.run("extract", tmp_path)
    assert len([fault for fault in messages.run("check", tmp_path) if "missing" in fault]) == 10
    for language in messages.PLURAL_FORMS:
        catalog = messages.read(tmp_path, language)
        for entry in filter(lambda entry: entry.id, catalog):
            texts = TRANSLATIONS[messages.forms(entry.id)[0]][language]
            entry.string = texts if entry.pluralizable else texts[0]
        with messages.po_path(tmp_path, language).open("wb") as file:
            messages.write_po(file, catalog)
    messages.run("extract", tmp_path)
    messages.run("compile", tmp_path)
    return tmp_path


def test_a_complete_translation_passes_and_loads(project):
    assert messages.run("check", project) == []
    romanian = gettext.translation("django", project / "scorekeeper/locale", ["ro"])
    assert romanian.ngettext("%(count)s hand", "%(count)s hands", 20) == "%(count)s de mâini"
    assert romanian.pgettext("month", "May") == "mai"


def test_extracting_again_changes_nothing_when_code_only_moves(project):
    before = messages.po_path(project, "it").read_bytes()
    source = project / "scorekeeper/words.py"
    source.write_text("\n\n" + source.read_text())
    messages.run("extract", project)
    assert messages.po_path(project, "it").read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Împarte"', '""', "missing"),
        ('msgid "Dealer"', '#, fuzzy\nmsgid "Dealer"', "fuzzy"),
        ('msgid "Dealer"', 'msgid "Gone"\nmsgstr "Dus"\n\nmsgid "Dealer"', "obsolete"),
        ("{name} a", "{nume} a", "placeholders differ"),
        ("%(count)s de", "multe", "placeholders differ"),
        ("%(count)s de", "%(count)s % de", "placeholders differ"),
        ('msgstr[2] "%(count)s de mâini"', "", "needs 3 plural forms"),
        ("n%100>19", "n>19", "the header must say"),
        ("Împarte", "Dă cărțile", "django.mo is stale"),
    ],
)
def test_a_broken_translation_is_reported(project, old, new, fault):
    path = messages.po_path(project, "ro")
    path.write_text(path.read_text().replace(old, new))
    assert any(found.startswith(f"ro: {fault}") for found in messages.run("check", project))
