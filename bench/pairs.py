"""A tournament of 200 pairs: its draw, and a result on its way to the room's screen."""

import re
import time
from collections.abc import Iterator

from bench.client import BadAnswerError, Phone
from bench.figures import Figure, percentile, ratio
from bench.hall import EVENT, HTMX, shown
from bench.pages import tables, warm_up
from bench.stage import Running, Stage

PAIRS, DRAWS, RESULTS = 200, 3, 40
RESULT = re.compile(rb'name="result" value="([^"]+)"')


def _tap(phone: Phone, link: str, action: str) -> float:
    """With the page that follows."""
    began = time.perf_counter()
    phone.ask(f"/t/{link}/rounds/", [("action", action)])
    phone.ask(f"/t/{link}/")
    return time.perf_counter() - began


def _to_the_screen(server: Running, keeper: str, watch: str) -> Iterator[float]:
    """For each result: from sending it until the screen's new page has arrived."""
    url = f"/t/{watch}/screen/"
    with (
        Phone(server.port) as organiser,
        Phone(server.port) as stream,
        Phone(server.port, HTMX) as screen,
    ):
        version = shown(screen.ask(url).content, "version")
        stream.ask(f"/events/{watch}/?lang=it&since={version}")
        for _result in range(RESULTS):
            result = RESULT.findall(organiser.ask(f"/t/{keeper}/").content)[0].decode()
            organiser.ask(f"/t/{keeper}/rounds/", [("result", result)])
            received = b""
            while not EVENT.search(received):
                received += stream.receive()
            before, version = version, shown(screen.ask(url).content, "version")
            if version <= before:
                raise BadAnswerError("The screen does not show the result.")
            yield time.perf_counter() - organiser.sent_at


def pairs(stage: Stage) -> Iterator[Figure]:
    with stage.server() as server, Phone(server.port) as phone:
        (quiet,) = tables(server, 1, 80)
        warm_up(server, phone)
        saves = [quiet.save(phone) for _ in range(40)]
        for format in ("knockout", "groups"):
            links = [server.data("pairs", PAIRS, format) for _draw in range(DRAWS)]
            with Phone(server.port) as organiser:
                draws = [_tap(organiser, keeper, "draw") for keeper, _watch in links]
                starts = [_tap(organiser, keeper, "start") for keeper, _watch in links]
            delays = list(_to_the_screen(server, *links[0]))
            yield ratio(f"Drawing 200 pairs, {format}", draws, "one save", saves, 100)
            yield ratio("Starting it, with a sheet for each table", starts, "one save", saves, None)
            work = "A result on the room's screen, 95th percentile"
            yield ratio(work, [percentile(delays, 95)], "one save", saves, 20)
            yield ratio("The same, median", delays, "one save", saves, None)
