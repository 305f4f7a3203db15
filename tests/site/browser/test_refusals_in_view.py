"""A refused form comes back with its message where the player is looking."""

import pytest

from tests.support.pages import IS_IN_VIEW, every_page, preview_an_import, send

SESSION, CLUB = "s/<str:link>/", "c/<str:link>/"
PREVIEW = "an import's preview"
WRONG_FILE = {"name": "photo.json", "mimeType": "application/json", "buffer": b"{"}
FIVE = {"names": "A, B, C, D, E"}

# The page, and what is typed. The form of the last field is sent, by its main button if it has one.
REFUSED = [
    ("", {"pasted": "x"}),
    ("new/", {"names": "A"}),
    ("new/", FIVE | {"cappotto": "x"}),
    ("new/", FIVE | {"stake": "1", "cap": "x"}),
    ("import/", {"file": WRONG_FILE}),
    (PREVIEW, {"stake": "x"}),
    ("clubs/new/", {"stake": "1", "cap": "x", "name": "Bar"}),
    (f"{SESSION}players/new/", {"arrival": "Anna"}),
    (f"{SESSION}rules/edit/", {"cappotto": "x"}),
    (f"{SESSION}settings/", {"cap": "x"}),
    (f"{SESSION}money/", {"amount": "x"}),
    (f"{SESSION}costs/", {"amount": "5"}),
    (f"{SESSION}costs/<slug:uid>/", {"amount": "x"}),
    (f"{SESSION}club/", {"club": "x"}),
    (f"{CLUB}start/", {"guests": "X"}),
    (f"{CLUB}evenings/<int:evening_id>/", {"p0": "Bruno"}),
    (f"{CLUB}players/", {"names": "W" * 99}),
    (f"{CLUB}players/<int:member_id>/edit/", {"name": "Bruno"}),
    (f"{CLUB}players/<int:member_id>/edit/", {"into": "–"}),
    (f"{CLUB}seasons/", {"min_hands": "x"}),
    (f"{CLUB}seasons/<int:season_id>/", {"min_hands": "x"}),
    (f"{CLUB}tab/", {"amount": "x"}),
    (f"{CLUB}tab/", {"payer": "Carla"}),
    (f"{CLUB}settings/", {"cap": "x"}),
    (f"{CLUB}rules/", {"cappotto": "x"}),
]


@pytest.fixture(scope="module")
def pages(site):
    return every_page(site)


def fill_and_send(page, typed):
    page.evaluate("document.querySelectorAll('main details').forEach(fold => fold.open = true)")
    for name, value in typed.items():
        field = page.locator(f"main [name={name}]:not([type=hidden], button)").first
        if name == "file":
            field.set_input_files(value)
        elif field.evaluate("field => field.matches('select')"):
            field.select_option(label=value)
        else:
            field.fill(value)
    buttons = field.locator("xpath=ancestor::form").locator("button:not(.sr)")
    main = buttons.and_(page.locator(".primary"))
    send(page, main if main.count() else buttons.last)


def shows_its_message(page):
    messages = page.locator(".error[role=alert]")
    for _look in range(20):  # the browser scrolls when it first paints
        if messages.count() and messages.first.evaluate(IS_IN_VIEW):
            return True
        page.wait_for_timeout(50)
    return False


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_every_refused_form_shows_its_message(site, pages, new_phone, scripts):
    page, unseen = new_phone(java_script_enabled=scripts), []
    for route, typed in REFUSED:
        if route == PREVIEW:
            preview_an_import(page, site)
        else:
            page.goto(pages[route])
        fill_and_send(page, typed)
        if not shows_its_message(page):
            unseen.append((route, *typed))
    assert unseen == []
