"""Tapping buttons once and twice, on several phones at a time."""

import asyncio
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from itertools import cycle
from typing import NamedTuple

from playwright.async_api import async_playwright

from tests.site.browser.double_taps.phone import Outcome, Phone
from tests.support import browser as chromium

QUICK_GAPS_MS, SLOW_GAP_MS = (100, 250), 400
FULL = os.environ.get("SCOREKEEPER_FAULTS") == "full"


class Trial(NamedTuple):
    button: str
    once: Outcome
    twice: dict  # an Outcome for each gap

    def differences(self):
        once = {*self.once.stored, *self.once.unsent}
        return [
            f"{self.button}, {gap} ms apart: {sorted(once ^ {*twice.stored, *twice.unsent})}"
            for gap, twice in self.twice.items()
            if (twice.stored, twice.unsent) != (self.once.stored, self.once.unsent)
        ]


class Phones:
    def __init__(self, phones):
        self._free = asyncio.Queue()
        for phone in phones:
            self._free.put_nowait(phone)

    async def try_screens(self, screens):
        """A trial for each kind of button on each screen. A shared part is tried once."""
        found = await _all(self._kinds_on(screen) for screen in screens)
        buttons = {}
        for number, (screen, kinds) in enumerate(zip(screens, found, strict=True)):
            for kind, is_shared in kinds.items():
                where = None if is_shared and not screen.only else number
                buttons.setdefault((kind, where), (screen, kind))
        if len(screens) == 1 or FULL:
            return await _all(self._try(*button, QUICK_GAPS_MS) for button in buttons.values())
        # In a long sweep the buttons take turns at the quick gaps.
        turns = zip(buttons.values(), cycle(QUICK_GAPS_MS))
        return await _all(self._try_on_one_page(*button, gap) for button, gap in turns)

    async def _kinds_on(self, screen):
        async with self._showing(screen) as phone:
            kinds = await phone.kinds_of_button()
            kinds = {kind: shared for kind, shared in kinds.items() if re.match(screen.only, kind)}
            assert kinds or not screen.only, f"There is no {screen.only}"
        return kinds

    async def _try(self, screen, kind, quick_gaps):
        (once, slow), *quick = await _all(
            [self._tap_slowly(screen, kind)]
            + [self._tap_quickly(screen, kind, gap) for gap in quick_gaps]
        )
        twice = dict(zip((*quick_gaps, SLOW_GAP_MS), (*quick, slow), strict=True))
        return Trial(f"{kind} on {screen}", once, twice)

    async def _try_on_one_page(self, screen, kind, gap):
        """If the quick second tap clicks nothing, it is one tap, and needs no page to compare."""
        async with self._showing(screen, kind) as phone:
            spot, now = await phone.aim(screen, kind), time.time()
            await asyncio.gather(phone.tap(spot, now), phone.tap(spot, now + gap / 1000))
            once = await phone.outcome()
            if await phone.clicks() == 1:
                await phone.tap(spot, now + SLOW_GAP_MS / 1000)
                return Trial(f"{kind} on {screen}", once, {SLOW_GAP_MS: await phone.outcome()})
        return await self._try(screen, kind, [gap])

    async def _tap_quickly(self, screen, kind, gap):
        async with self._showing(screen, kind) as phone:
            spot, now = await phone.aim(screen, kind), time.time()
            await asyncio.gather(phone.tap(spot, now), phone.tap(spot, now + gap / 1000))
            return await phone.outcome()

    async def _tap_slowly(self, screen, kind):
        """However slow the machine, this second tap meets what the first has brought up."""
        async with self._showing(screen, kind) as phone:
            spot, now = await phone.aim(screen, kind), time.time()
            await phone.tap(spot, now)
            once = await phone.outcome()
            await phone.tap(spot, now + SLOW_GAP_MS / 1000)
            return once, await phone.outcome()

    @asynccontextmanager
    async def _showing(self, screen, kind="Looking for buttons"):
        phone = await self._free.get()
        try:
            async with asyncio.timeout(120):
                await phone.show(screen)
                yield phone
        except Exception as error:
            error.add_note(f"{kind} on {screen}")
            raise
        finally:
            self._free.put_nowait(phone)


async def _all(jobs):
    """Unlike a plain gather, leaves nothing running when one fails."""
    results = await asyncio.gather(*jobs, return_exceptions=True)
    if errors := [result for result in results if isinstance(result, Exception)]:
        raise ExceptionGroup("Some taps could not be made", errors)
    return results


@contextmanager
def tapping(program, servers, start, parts):
    """Gives a function from screens to their trials. A script error fails it."""
    faults = []

    async def switch_on(playwright):
        browser = await chromium.launch(playwright, program)
        return Phones([await Phone(s, start, parts).switch_on(browser, faults) for s in servers])

    # The other browser tests may have left Playwright's loop running on the main thread.
    with ThreadPoolExecutor(1) as thread:
        runner = asyncio.Runner()

        def run(job):
            return thread.submit(runner.run, job).result()

        def try_screens(*screens):
            faults.clear()
            trials = run(phones.try_screens(screens))
            assert not faults, faults
            return trials

        playwright = run(async_playwright().start())
        try:
            phones = run(switch_on(playwright))
            yield try_screens
        finally:
            run(playwright.stop())
            thread.submit(runner.close).result()
