"""Keeps the translations, without GNU gettext.

extract  bring each django.po up to date with the code and the templates
compile  write each django.mo
check    fail on anything that is missing, out of date or would break when shown
"""

import argparse
import gettext
import io
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import django
from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
# The same rules as in Django's own catalogs, which ours are merged with.
PLURAL_FORMS = {
    "it": "nplurals=2; plural=(n != 1);",
    "ro": "nplurals=3; plural=(n==1?0:(((n%100>19)||((n%100==0)&&(n!=0)))?2:1));",
}
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}
TEMPLATE_SUFFIXES = {".html", ".js", ".json", ".svg", ".txt", ".webmanifest"}
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0-9.]*[sdf]|\{\w*(?:[!:][^{}]*)?\}|</?\w+|%")
# A call that templatize wrote: its arguments are Python string literals, and a count.
TEMPLATE_CALL = re.compile(
    r"""\b(?:n?p?gettext|_)\((?:u?'(?:[^'\\]|\\.)*'|u?"(?:[^"\\]|\\.)*"|, |count)+\)"""
)


def sources(root: Path) -> Iterator[tuple[Path, str]]:
    """Each file that may hold messages, as Python."""
    for path in sorted((root / "scorekeeper").rglob("*.py")):
        yield path, path.read_text("utf-8")
    for path in sorted((root / "templates").rglob("*")):
        if path.suffix in TEMPLATE_SUFFIXES:
            # The rest of what templatize writes is filler that Python's tokenizer may reject.
            calls = TEMPLATE_CALL.findall(templatize(path.read_text("utf-8"), origin=str(path)))
            yield path, "\n".join(calls) + "\n"


def messages_in_use(root: Path) -> Catalog:
    catalog = Catalog()
    for path, code in sources(root):
        found = extract("python", io.BytesIO(code.encode()), KEYWORDS, ["Translators:"])
        for _, text, comments, context in found:
            place = (path.relative_to(root).as_posix(), 0)
            catalog.add(text, locations=[place], auto_comments=comments, context=context)
    return catalog


def po_path(root: Path, language: str) -> Path:
    return root / "scorekeeper" / "locale" / language / "LC_MESSAGES" / "django.po"


def header(language: str) -> bytes:
    """Fixed, because Babel's own header holds the time."""
    lines = [
        f"Language: {language}",
        "Content-Type: text/plain; charset=UTF-8",
        f"Plural-Forms: {PLURAL_FORMS[language]}",
    ]
    return ('msgid ""\nmsgstr ""\n' + "".join(f'"{line}\\n"\n' for line in lines)).encode()


def read(root: Path, language: str) -> Catalog:
    path = po_path(root, language)
    content = path.read_bytes() if path.exists() else header(language)
    return read_po(io.BytesIO(content), abort_invalid=True)


def forms(text: object) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


def update(root: Path, language: str, in_use: Catalog) -> None:
    old = read(root, language)
    new = read_po(io.BytesIO(header(language)))
    for message in filter(lambda message: message.id, in_use):
        entry = message.clone()
        known = old.get(message.id, message.context)
        if known and known.pluralizable == message.pluralizable:
            entry.string, entry.user_comments = known.string, known.user_comments
            if known.fuzzy or forms(known.id) != forms(message.id):
                entry.flags.add("fuzzy")
        new[entry.id] = entry
    body = io.BytesIO()
    write_po(body, new, width=0, omit_header=True, include_lineno=False)
    path = po_path(root, language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header(language) + b"\n" + body.getvalue().rstrip() + b"\n")


def compiled(root: Path, language: str) -> bytes:
    catalog = read(root, language)
    # The same catalog always gives the same bytes.
    catalog.creation_date = catalog.revision_date = datetime.fromtimestamp(0, UTC)
    content = io.BytesIO()
    write_mo(content, catalog)
    return content.getvalue()


def translations_in(mo: bytes) -> dict[object, str]:
    """Without the header, which names the version of Babel."""
    table = vars(gettext.GNUTranslations(io.BytesIO(mo)))["_catalog"]
    return {key: text for key, text in table.items() if key != ""}


def placeholders(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text)) - {"%%"}


def fault_of(wanted: Message, entry: Message | None, plural_count: int) -> str | None:
    if entry is None or forms(entry.id) != forms(wanted.id) or not any(forms(entry.string)):
        return "missing"
    if entry.fuzzy:
        return "fuzzy"
    originals, texts = forms(wanted.id), forms(entry.string)
    if wanted.pluralizable and (len(texts) != plural_count or not all(texts)):
        return f"needs {plural_count} plural forms"
    allowed = set().union(*map(placeholders, originals))
    for index, text in enumerate(texts):
        # The form for exactly one may spell the number out, as the original may.
        needed = placeholders(originals[min(index, len(originals) - 1)])
        if wanted.pluralizable and index == 0:
            needed = {name for name in needed if not re.search(r"[({](count|n)\b", name)}
        if not needed <= placeholders(text) <= allowed:
            return "placeholders differ"
    return None


def faults(root: Path, language: str, in_use: Catalog) -> Iterator[str]:
    catalog = read(root, language)
    if catalog.plural_forms != read_po(io.BytesIO(header(language))).plural_forms:
        yield f"the header must say Plural-Forms: {PLURAL_FORMS[language]}"
    for wanted in filter(lambda message: message.id, in_use):
        entry = catalog.get(wanted.id, wanted.context)
        if fault := fault_of(wanted, entry, catalog.num_plurals):
            yield f"{fault}: {forms(wanted.id)[0]!r}"
    for entry in [*catalog, *catalog.obsolete.values()]:
        if entry.id and in_use.get(entry.id, entry.context) is None:
            yield f"obsolete: {forms(entry.id)[0]!r}"
    mo = po_path(root, language).with_suffix(".mo")
    fresh = translations_in(compiled(root, language))
    if not mo.exists() or translations_in(mo.read_bytes()) != fresh:
        yield "django.mo is stale"


def run(action: str, root: Path) -> list[str]:
    """Do the action for every language, and return the faults found."""
    in_use = messages_in_use(root)
    found = []
    for language in PLURAL_FORMS:
        if action == "extract":
            update(root, language, in_use)
        elif action == "compile":
            po_path(root, language).with_suffix(".mo").write_bytes(compiled(root, language))
        else:
            found += [f"{language}: {fault}" for fault in faults(root, language, in_use)]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=["extract", "compile", "check"])
    action = parser.parse_args().action
    settings.configure()
    django.setup()
    if found := run(action, ROOT):
        sys.exit("\n".join([*found, "Run `make messages`, translate, and run it again."]))


if __name__ == "__main__":
    main()
