"""No page cuts a word off when the phone's text is large."""

import pytest

from tests.support.layout import cut_words, set_text_size
from tests.support.pages import every_page

LONG_NAMES = """
from scorekeeper.clubs.models import Member
from scorekeeper.play.models import Player
from scorekeeper.tournaments.models import Entrant
for people in (Player.objects, Member.objects, Entrant.objects):
    for short, long in (("Anna", "Annunziata"), ("Bruno", "Massimiliano"), ("Carla", "Margherita")):
        people.filter(name=short).update(name=long)
"""


@pytest.mark.slow
@pytest.mark.parametrize(("locale", "size"), [("it", "200%"), ("ro", "200%"), ("it", "130%")])
def test_no_page_cuts_anything_off(site, new_phone, locale, size):
    page, found = new_phone(locale=locale), {}
    set_text_size(page, size)
    pages = every_page(site)
    site.python(LONG_NAMES)
    for route, url in pages.items():
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        if words := cut_words(page):
            found[route] = words
    assert found == {}
