"""What a phone keeps for going offline, and how soon it opens an evening while the signal hangs."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from bench.browser import STEADY_MS, kilobytes, open_sheet, phone, wait_for_quiet
from bench.figures import Figure
from bench.meter import metered
from bench.pages import tables
from bench.stage import Stage
from tests.site.engines.relay import Relay
from tests.support.play import wait_until_kept_for_offline
from tests.support.server import wait_until

MOST_KEPT_BYTES = 300_000
MOST_OPENING_MS, MOST_TAB_MS = 1000, 300
ROUNDS = 5
# Each tab's link, and what shows that it has been drawn.
TABS = {"standings/": ".ranking", "money/": "#transfers", "": ".sheet"}

UNPACKED_BYTES = """async () => {
  let size = JSON.stringify(localStorage).length;
  for (const name of await caches.keys()) {
    for (const response of await (await caches.open(name)).matchAll()) {
      size += (await response.blob()).size;
    }
  }
  return size;
}"""
# Notes when each of these is first painted, by a clock that all pages share.
NOTE_PAINTS = """{
  const now = () => performance.timeOrigin + performance.now();
  window.painted = {};
  const look = () => {
    for (const part of [".ranking", "#transfers", ".sheet", ".entry.enhanced"]) {
      if (part in painted || !document.querySelector(part)) continue;
      painted[part] = 0;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => { painted[part] = now(); };
      requestAnimationFrame(() => port2.postMessage(null));
    }
  };
  const everything = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document, everything);
}"""
NOTE_TAP = """() => addEventListener("pointerup", ({ timeStamp }) => {
  sessionStorage.tappedAt = performance.timeOrigin + timeStamp;
}, true)"""


def _kept(stage: Stage) -> Iterator[Figure]:
    with stage.server() as server, metered(server.port) as meter, phone() as page:
        (table,) = tables(server, 1, 99)
        page.goto(meter.url)
        wait_until_kept_for_offline(page)
        open_sheet(page, meter.url + table.url)
        wait_for_quiet(page, meter)
        unpacked = page.evaluate(UNPACKED_BYTES) / 1000
        beside = f"{len(meter.received)} addresses; {unpacked:.0f} KB unpacked"
        work = "All that is kept for going offline, received"
        yield kilobytes(work, meter.received.total(), beside, MOST_KEPT_BYTES)


def _painted_after(page: Page, part: str, start: str) -> float:
    page.wait_for_timeout(2 * STEADY_MS)  # asking sooner would slow the page down
    wait_until(lambda: page.evaluate("part => painted[part]", part))
    return float(page.evaluate(f"part => painted[part] - {start}", part))


def _tap_tab(page: Page, url: str, tab: str) -> float:
    page.wait_for_timeout(STEADY_MS)  # the last page may only just have been painted
    box = page.locator(f".tabs a[href='{url}{tab}']").bounding_box()
    assert box is not None
    page.evaluate(NOTE_TAP)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return _painted_after(page, TABS[tab], "sessionStorage.tappedAt")


def _play_for_money(page: Page, url: str) -> None:
    page.goto(f"{url}settings/")
    page.locator("[name=play_for][value=money]").dispatch_event("click")
    page.locator("[name=stake]").fill("0,50")
    page.locator("main .primary").dispatch_event("click")
    page.locator(".entry.enhanced").wait_for()


def _timed(work: str, samples: list[float], beside: str, most: int) -> Figure:
    typical = median(samples)
    return Figure(work, f"{typical:.0f} ms", beside, f"at most {most} ms", typical <= most)


def without_a_signal(stage: Stage) -> Iterator[Figure]:
    yield from _kept(stage)
    openings = []
    online, hanging = ({tab: list[float]() for tab in TABS} for _ in range(2))
    with stage.server() as server, Relay(server.port) as relay, phone() as page:
        (table,) = tables(server, 1, 99)
        _play_for_money(page, relay.url + table.url)
        wait_until_kept_for_offline(page)
        page.context.add_init_script(NOTE_PAINTS)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for _ in range(ROUNDS):
            relay.mend()
            open_sheet(page, relay.url + table.url)
            for tab, samples in online.items():
                samples.append(_tap_tab(page, table.url, tab))
            # The signal was good until a moment ago, so the first page still waits for it.
            relay.hang()
            page.goto(relay.url + table.url, wait_until="commit")
            openings.append(_painted_after(page, ".entry.enhanced", "performance.timeOrigin"))
            for tab, samples in hanging.items():
                samples.append(_tap_tab(page, table.url, tab))
    slowest = f"slowest of {ROUNDS}: {max(openings):.0f} ms"
    yield _timed("Opening a known evening, the signal hanging", openings, slowest, MOST_OPENING_MS)
    for name, tab in zip(("Standings", "Money", "Sheet"), TABS, strict=True):
        beside = f"{median(online[tab]):.0f} ms with a perfect signal"
        yield _timed(f"  then its {name} tab", hanging[tab], beside, MOST_TAB_MS)
