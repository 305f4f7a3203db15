"""Markup from the cache is what drawing it afresh would give."""

import time
from dataclasses import replace
from itertools import product

import pytest
from django.core.cache import cache
from django.http import QueryDict
from django.utils import translation

from scorekeeper.common.errors import Refused
from scorekeeper.play import services
from scorekeeper.play.entry.panel import EntryOptions, entry_fields
from scorekeeper.play.roster import Roster
from scorekeeper.scoring import VARIANTS
from tests.support.play import NINE
from tests.support.sessions import new_session, url_of, won

pytestmark = pytest.mark.django_db

NEW = EntryOptions(is_new=True)


def forms():
    """Arguments for `entry_fields` that differ in each thing that the form shows."""
    sessions = [new_session(), new_session(min_bid=71), new_session(NINE[4:]), new_session(NINE)]
    sessions += [new_session(NINE[: game.people[0]], key) for key, game in VARIANTS.items()]
    for session in sessions:
        table, roster = session.table, Roster(session)
        for number, dealer in enumerate(table.seats, 1):
            yield replace(table, dealer=dealer, carry=2 ** (number % 2)), roster, number, NEW
        for options in (
            EntryOptions(),
            replace(NEW, has_stake=True),
            replace(NEW, has_contract=True),
        ):
            yield table, roster, 1, options
        yield table, roster, 1, NEW, QueryDict("note=One")
        yield table, roster, 1, NEW, QueryDict("note=Two")
        yield table, roster, 1, NEW, QueryDict(), Refused("too_long", "Too long.", "note")
        yield table, roster, 1, NEW


def draw(language, table, roster, number, options, data=None, refusal=None):
    with translation.override(language):
        return entry_fields(table, roster, number, options, data or QueryDict(), refusal)


@pytest.mark.slow
def test_no_form_gets_the_controls_of_another():
    cases = list(product(("en", "it"), forms()))
    cache.clear()
    in_turn = [draw(language, *form) for language, form in cases]
    for (language, form), drawn in zip(cases, in_turn, strict=True):
        cache.clear()
        assert drawn == draw(language, *form)


def test_the_controls_are_drawn_once_for_an_evening_and_language(client):
    def drawn(language):
        page = client.get(url_of(session), headers={"Accept-Language": language})
        return {"play/entry/more.html", "play/entry/counter.html"} & {
            t.name for t in page.templates
        }

    session = new_session()
    cache.clear()
    assert len(drawn("en")) == 2
    services.add_hand(session, won())
    assert not drawn("en")
    assert len(drawn("it")) == 2


def test_what_was_typed_is_not_kept_even_if_the_clock_steps_back(monkeypatch):
    session = new_session()
    form = (session.table, Roster(session), 1, NEW)
    draw("en", *form, QueryDict("note=Private"))
    earlier = time.time() - 60
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert "Private" not in draw("en", *form, QueryDict("note=Other"))
