"""Other tables' saves while one heavy job after another runs on the same SQLite server."""

import random
import secrets
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import partial
from itertools import cycle
from statistics import median

import httpx

from bench.client import BadAnswerError, Phone, Table
from bench.figures import Figure, milliseconds, percentile
from bench.pages import tables, warm_up
from bench.stage import Running, Stage
from tests.clubs.spreadsheet_import.support import Fields

ROWS, VIEWERS, CLUB_HANDS, ENTRANTS, ROUNDS = 600, 20, 20_000, 200, 12
OTHER_TABLES, COMMAND_HANDS = 20, 12_000
SAVE_EVERY_SECONDS = 0.25
LONGEST_JOB_SECONDS = 300
MOST = 25

Job = Callable[[], object]


def _expect(status: int, answer: httpx.Response) -> httpx.Response:
    if answer.status_code != status:
        raise BadAnswerError(f"{answer.request.method} gave {answer.status_code}, not {status}.")
    return answer


def _bearer(link: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {link}"}


def _together(count: int, job: Job) -> None:
    with ThreadPoolExecutor(count) as pool:
        for each in [pool.submit(job) for _ in range(count)]:
            each.result()


def _exports(server: Running, client: httpx.Client) -> Job:
    (table,) = tables(server, 1, ROWS)
    paths = [f"/s/{table.watch_link}/export/session.{kind}" for kind in ("json", "csv", "xlsx")]

    def watcher() -> None:
        for path in [*paths, "/api/v1/session/hands"] * 8:
            _expect(200, client.get(path, headers=_bearer(table.watch_link)))

    return partial(_together, 2, watcher)


def _new_rules(server: Running, client: httpx.Client) -> Job:
    (table,) = tables(server, 1, ROWS)
    url = f"{table.url}rules/edit/"

    def keeper() -> None:
        # Other units change the payouts of every hand.
        for units in ["2, 4, 6, 8, 10, 12", "1, 2, 3, 4, 5, 6"] * 12:
            form = Fields(client.get(url)).values | {"units": units}
            review = Fields(_expect(200, client.post(url, data=form))).values
            _expect(303, client.post(url, data=review | {"scope": "evening"}))

    return keeper


def _a_year() -> bytes:
    """52 nights of 80 hands."""
    dice, lines = random.Random(52), ["Data,Anna,Bruno,Carla,Dario,Elena"]
    for week in range(52):
        for _hand in range(80):
            sign, payouts = dice.choice([1, -1]), dice.sample([2, 1, -1, -1, -1], 5)
            day = date(2025, 1, 3) + timedelta(weeks=week)
            lines.append(",".join([f"{day}", *(str(sign * each) for each in payouts)]))
    return "\n".join(lines).encode()


def _imports(server: Running, client: httpx.Client) -> Job:
    url, year = f"/c/{server.data('empty_club')}/", _a_year()

    def confirm(path: str, content: bytes, **button: str) -> None:
        page = _expect(200, client.post(path, files={"file": ("year", content)}))
        for _step in range(52):
            page = client.post(path, data=Fields(page).values | button)
            if page.status_code != 200:
                break
        _expect(303, page)

    def keeper() -> None:
        confirm(f"{url}import/", year, action="import")
        confirm("/import/", client.get(f"{url}export/").content, confirm="yes")

    return keeper


def _command(server: Running, client: httpx.Client) -> Job:
    """Another process, which is not in the server's queue for the lock."""
    link, _tonight = server.data("club", COMMAND_HANDS)
    return partial(server.import_by_command, _expect(200, client.get(f"/c/{link}/export/")).content)


def _refresh(server: Running, client: httpx.Client) -> Job:
    link, _tonight = server.data("club", CLUB_HANDS)
    oldest, uid, names = server.data("oldest_hand")

    def correct_and_look() -> None:
        for partner, caller in (names[:2], names[2:4]):
            hand = {"caller": caller, "partners": [partner], "result": "won"}
            path = f"/api/v1/session/hands/{uid}"
            _expect(200, client.put(path, json=hand, headers=_bearer(oldest)))
            _together(VIEWERS, lambda: _expect(200, client.get(f"/c/{link}/")))

    return correct_and_look


def _draws(server: Running, client: httpx.Client) -> Job:
    keeper, _watch = server.data("tournament", ENTRANTS, ROUNDS)

    def organiser() -> None:
        for _round in range(ROUNDS - 1):
            headers = _bearer(keeper) | {"Idempotency-Key": secrets.token_hex(16)}
            _expect(201, client.post("/api/v1/tournament/rounds", headers=headers))
            _expect(200, client.get(f"/t/{keeper}/"))

    return organiser


JOBS = {
    "exports of 600 rows": _exports,
    "new rules for 600 rows": _new_rules,
    "a year's import": _imports,
    "a club's refresh": _refresh,
    "a tournament's draws": _draws,
    "a club's import by the command": _command,
}


def _saves_during(job: Job, port: int, others: list[Table]) -> list[float]:
    """Sent by the clock, or a long wait would count as one slow save among many quick ones."""

    def save(table: Table) -> float:
        with Phone(port) as phone:
            return table.save(phone)

    with ThreadPoolExecutor(OTHER_TABLES + 1) as pool:
        running, saves, began = pool.submit(job), [], time.monotonic()
        for table in cycle(others):
            time.sleep(max(0, began + (len(saves) + 0.5) * SAVE_EVERY_SECONDS - time.monotonic()))
            if running.done() or time.monotonic() - began > LONGEST_JOB_SECONDS:
                break
            if len(saves) >= OTHER_TABLES:
                saves[-OTHER_TABLES].result()  # this table's last
            saves.append(pool.submit(save, table))
        running.result()
    return [each.result() for each in saves]


def heavy_jobs(stage: Stage) -> Iterator[Figure]:
    with stage.server() as server, server.form_client() as client:
        others = tables(server, OTHER_TABLES, 50)
        with Phone(server.port) as phone:
            warm_up(server, phone)
        for name, prepare in JOBS.items():
            job = prepare(server, client)
            quiet = median(_saves_during(partial(time.sleep, 4), server.port, others))
            saves = _saves_during(job, server.port, others)
            slow = percentile(saves, 95)
            beside = f"{slow / quiet:.1f}× {milliseconds(quiet)}; slowest of {len(saves)}: "
            yield Figure(
                f"A save during {name}, p95",
                milliseconds(slow),
                beside + f"{max(saves):.2f} s",
                f"at most {MOST}×",
                slow <= MOST * quiet,
            )
