"""A whole evening and its rematch without a signal, in each engine, at 0.50 a point."""

import re

import httpx
import pytest

from tests.site.engines.errors import errors_of
from tests.site.engines.test_an_evening import enter_hand, expect_sheet
from tests.support.play import FIVE, IS_KEPT_FOR_OFFLINE

pytestmark = [pytest.mark.slow, pytest.mark.service_worker]


def open_tab(phone, name):
    phone.leave_by(".tabs a", name)


def expect_debts(phone, *debts):
    phone.expect(
        lambda: sorted(phone.texts("#transfers li:has(form) :is(strong, b)")), sorted(debts)
    )


def start(phone):
    phone.open("/")
    phone.expect(lambda: phone.run(f"return ({IS_KEPT_FOR_OFFLINE})()"), True)
    phone.relay.cut()
    phone.reload()
    phone.leave_by("a", "New evening")
    phone.type("[name=names]", ", ".join(FIVE))
    phone.type("[name=stake]", "0,50")
    phone.expect(lambda: len(phone.texts("#seated li")), 4)
    phone.leave_by("button", "Start")
    expect_sheet(phone, rows=0, totals=[0, 0, 0, 0, 0])


def enter_and_put_right(phone):
    enter_hand(phone, "Anna", "Carla", "won")
    expect_sheet(phone, rows=1, waiting=1, totals=[2, -1, 1, -1, -1])
    enter_hand(phone, "Bruno", "Dario", "won")
    expect_sheet(phone, rows=2, waiting=2, totals=[1, 1, 0, 0, -2])
    phone.leave_by(".sheet tbody td")
    phone.leave_by("#entry.card .enhanced .results .lost")
    expect_sheet(phone, rows=2, waiting=2, totals=[3, -3, 2, -2, 0])
    phone.tap("#undo-bar button", "Undo")
    expect_sheet(phone, rows=2, waiting=2, totals=[1, 1, 0, 0, -2])
    phone.reload()
    phone.tap(".table-top:has(.enhanced) #undo-bar button", "Redo")
    expect_sheet(phone, rows=2, waiting=2, totals=[3, -3, 2, -2, 0])


def insert_and_remove(phone):
    phone.leave_by(".sheet tbody td")
    phone.leave_by("a", "Insert a hand before this")
    enter_hand(phone, "Elena", "Anna", "won")
    expect_sheet(phone, rows=3, waiting=3, totals=[4, -4, 1, -3, 2])
    phone.wait_for_new_page()
    phone.leave_by(".sheet tbody tr:nth-child(2) td")
    phone.leave_by("button", "Remove this hand")
    expect_sheet(phone, rows=2, waiting=2, totals=[3, -3, 2, -2, 0])


def seat_a_latecomer(phone):
    phone.tap(".menu summary")
    phone.leave_by(".menu a", "Players and seats")
    phone.leave_by("a", "Somebody arrives")
    phone.type("#arrival", "Gianni")
    phone.leave_by("button", "Add")
    phone.leave_by("a", "Done")
    enter_hand(phone, "Gianni", "Anna", "won")  # Carla deals, and sits out
    expect_sheet(phone, rows=3, waiting=3, totals=[4, -4, 2, -3, -1, 2])


def add_a_cost_and_pay(phone):
    open_tab(phone, "Money")
    phone.leave_by("a", "Add a cost")
    phone.type("[name=amount]", "6")
    phone.tap("label", "Bruno")
    phone.leave_by("button", "Save")
    paying = ("Dario pays Bruno", "€2.50", "Elena pays Bruno", "€0.50", "Elena pays Anna", "€1.00")
    expect_debts(phone, *paying)
    phone.leave_by("#transfers button", "Mark paid")
    expect_debts(phone, *paying[2:])


def end_and_play_again(phone):
    open_tab(phone, "Standings")
    phone.leave_by("button", "End the evening")
    assert phone.texts("#live h2")[0] == "Anna wins, +4"
    phone.leave_by("a", "Send the recap")
    assert "Elena pays Anna: €1.00" in phone.run("return shown('#recap-text')[0].value")
    phone.leave_by(".bar > a")
    phone.leave_by("button", "Rematch")
    enter_hand(phone, "Elena", "Dario", "won")  # Anna deals, and sits out
    expect_sheet(phone, rows=1, waiting=1, totals=[0, -1, -1, 1, 2, -1])


def play_without_a_signal(phone):
    start(phone)
    enter_and_put_right(phone)
    insert_and_remove(phone)
    seat_a_latecomer(phone)
    add_a_cost_and_pay(phone)
    end_and_play_again(phone)


def test_a_whole_evening_is_played_without_a_signal_and_then_arrives(any_phone):
    phone = any_phone
    play_without_a_signal(phone)
    open_tab(phone, "Money")
    offline = phone.texts("#transfers li :is(strong, b)")
    assert phone.texts("#unsent-line") == ["No signal. The evening is on this phone."]

    phone.relay.mend()
    phone.expect(
        lambda: phone.texts("#unsent-line, [data-refresh-ms='3000'] .hero h2")[:1],
        ["3 payments to go"],
    )
    phone.expect(
        lambda: phone.texts("#live .notice"), ["As things stand: 1 table is still in play."]
    )
    assert phone.texts("#transfers li :is(strong, b)") == offline
    with httpx.Client(base_url=phone.relay.url, trust_env=False) as other:
        share = other.get(phone.run("return document.body.dataset.url") + "share/").text
        watched = other.get(re.search(r'id="watch-link"[^>]*value="[^"]*(/s/\w+/)"', share)[1])
    assert "Elena called, and won with Dario" in watched.text
    assert errors_of(phone) == []
