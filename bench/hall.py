"""A tournament's hall: 40 tables, the room's screen, and 200 phones that follow their table."""

import json
import random
import re
import selectors
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from bench.client import BadAnswerError, Phone, Table
from bench.figures import Figure, milliseconds, percentile, ratio
from bench.pages import tables, warm_up
from bench.stage import Running, Stage

ENTRANTS, ROUNDS, HANDS_A_ROUND = 200, 6, 12
HAND_EVERY_SECONDS = 0.5
URGENT = 0.4  # as in static/js/live-page.js
EVENT = re.compile(rb"event: state\nid: \d+\ndata: (.*)\n\n")
HTMX = "HX-Request: true"


def shown(page: bytes, name: str) -> int:
    found = re.search(rb'data-%s="(\d+)"' % name.encode(), page)
    if found is None:
        raise BadAnswerError(f"The page has no {name}.")
    return int(found[1])


class Entrant:
    """A phone on "My table", which asks for it again as live-page.js does."""

    def __init__(self, stream: Phone, link: str, number: int) -> None:
        self.stream, self.url, self.cookie = (
            stream,
            f"/t/{link}/",
            f"Cookie: my_name=Player-{number}",
        )
        self.dice = random.Random(number)
        self.due: float | None = None
        self.fetching: Future[None] | None = None
        self.fetch()
        self.news = {"version": self.version, "rounds": self.rounds}
        stream.ask(f"/events/{link}/?lang=it&since={self.version}")

    def fetch(self) -> None:
        with Phone(self.stream.port, self.cookie, HTMX) as phone:
            page = phone.ask(self.url).content
        self.version, self.rounds = shown(page, "version"), shown(page, "rounds")
        self.pace = shown(page, "pace") / 1000

    def plan(self) -> None:
        is_urgent = self.news["rounds"] != self.rounds
        due = time.perf_counter() + self.dice.random() * self.pace * (URGENT if is_urgent else 1)
        if self.due is None or (is_urgent and due < self.due):
            self.due = due

    def listen(self) -> None:
        if events := EVENT.findall(self.stream.receive()):
            self.news = json.loads(events[-1])
            self.plan()

    def act(self, pool: ThreadPoolExecutor) -> None:
        if self.fetching and self.fetching.done():
            self.fetching.result()
            self.fetching = None
            if self.version < self.news["version"]:
                self.plan()
        if not self.fetching and self.due is not None and self.due <= time.perf_counter():
            self.due = None
            if self.version < self.news["version"]:
                self.fetching = pool.submit(self.fetch)


def _follow(entrants: list[Entrant], finished: threading.Event) -> None:
    with selectors.DefaultSelector() as selector, ThreadPoolExecutor(len(entrants)) as pool:
        for entrant in entrants:
            selector.register(entrant.stream.socket, selectors.EVENT_READ, entrant)
        while not finished.is_set():
            for key, _ in selector.select(timeout=0.02):
                key.data.listen()
            for entrant in entrants:
                entrant.act(pool)


def _wait_for_round(entrants: list[Entrant], rounds: int) -> None:
    deadline = time.perf_counter() + 60
    while any(entrant.rounds < rounds for entrant in entrants):
        if time.perf_counter() > deadline:
            raise BadAnswerError("Some phones never showed the new round.")
        time.sleep(0.02)


def _next_round(server: Running, link: str, entrants: list[Entrant]) -> tuple[float, float]:
    """The time of the two taps with their pages, and until every phone shows the round in play."""
    with Phone(server.port) as phone:
        began = time.perf_counter()
        for action in ("close", "start"):
            phone.ask(f"/t/{link}/rounds/", [("action", action)])
            rounds = shown(phone.ask(f"/t/{link}/").content, "rounds")
        seconds = time.perf_counter() - began
    _wait_for_round(entrants, rounds)
    return seconds, time.perf_counter() - began


def _to_the_screen(server: Running, link: str, playing: list[Table]) -> Iterator[float]:
    """For a hand at each table: from sending it until the screen's new page has arrived."""
    url = f"/t/{link}/screen/"
    with (
        Phone(server.port) as scorer,
        Phone(server.port) as stream,
        Phone(server.port, HTMX) as screen,
    ):
        version = shown(screen.ask(url).content, "version")
        stream.ask(f"/events/{link}/?lang=it&since={version}")
        for table in playing:
            version += 1
            table.save(scorer)
            stream.wait_for_board(version)
            if shown(screen.ask(url).content, "version") != version:
                raise BadAnswerError("The screen does not show the hand.")
            yield time.perf_counter() - scorer.sent_at
            time.sleep(HAND_EVERY_SECONDS)


def tournament(stage: Stage) -> Iterator[Figure]:
    with stage.server() as server, ExitStack() as stack:
        (quiet,) = tables(server, 1, 80)
        keeper, watch = server.data("tournament", ENTRANTS, ROUNDS)
        with Phone(server.port) as phone:
            warm_up(server, phone)
            saves = [quiet.save(phone) for _ in range(40)]
        entrants = [
            Entrant(stack.enter_context(Phone(server.port)), watch, number)
            for number in range(ENTRANTS)
        ]
        finished = threading.Event()
        following = stack.enter_context(ThreadPoolExecutor(1)).submit(_follow, entrants, finished)
        stack.callback(finished.set)
        draws = []
        for number in range(1, ROUNDS + 1):
            playing = [Table(*links) for links in server.data("play_a_round", HANDS_A_ROUND)]
            with ExitStack() as sheets:
                for table in playing:
                    sheets.enter_context(Phone(server.port)).watch(table)
                if number < ROUNDS:
                    draws.append(_next_round(server, keeper, entrants))
                else:
                    delays = list(_to_the_screen(server, watch, playing))
        finished.set()
        following.result()
    slowest, everywhere = max(taps for taps, _all in draws), [last for _taps, last in draws]
    yield ratio("Closing, drawing and starting a round, slowest", [slowest], "one save", saves, 200)
    yield Figure("Until all 200 phones show that round", milliseconds(median(everywhere)))
    work = "A hand on the room's screen, 95th percentile"
    yield ratio(work, [percentile(delays, 95)], "one save", saves, 20)
    yield ratio("The same, median", delays, "one save", saves, None)
