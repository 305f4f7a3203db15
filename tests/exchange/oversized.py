"""Files made to cost memory and time, with words from their refusals. The benchmark times them."""

import json
import re
from pathlib import Path

from tests.exchange.grid.samples import CLEAN, HANDS, csv, in_sheet
from tests.support.play import FIVE

MEGABYTE = 1024 * 1024
SEASON = {"name": "S", "starts_on": "2026-01-01", "ends_on": "2026-12-31"}


def session_file(**fields):
    document = {"format": 1, "variant": "chiamata", "players": FIVE, "hands": []}
    return json.dumps(document | fields, separators=(",", ":")).encode()


def club_file(**fields):
    return json.dumps({"club_format": 1, "name": "Bar"} | fields, separators=(",", ":")).encode()


FILES = {
    "too many bytes": (lambda: b"1," * 3 * MEGABYTE, "larger than 5 MB"),
    "unpacks to 100 MB": (lambda: in_sheet(b" " * 100 * MEGABYTE), "too many rows"),
    "millions of XML elements": (lambda: in_sheet(b"<x/>" * 4_000_000), "too many rows"),
    "millions of CSV rows": (lambda: b"1\n" * 2_000_000, "too many rows"),
    "millions of CSV columns": (lambda: b"a," * 2_000_000, "at most 100 columns"),
    "too many hands in a grid": (lambda: csv([*CLEAN, *HANDS * 2000]), "at most 5000 hands"),
    "deep JSON": (lambda: b'{"a":' + b"[" * 900_000, "more than 20 levels"),
    "a million JSON lists": (lambda: session_file(hands=[[]] * 1_000_000), "too many values"),
    "too many hands": (lambda: session_file(hands=[{"void": True}] * 300_000), "5000"),
    "too many faulty hands": (lambda: session_file(hands=[{"x": 1}] * 450_000), "no such field"),
    "too many players": (
        lambda: session_file(players=["A"] * 1_000_000),
        "players: Must be a list of at most",
    ),
    "too many partners": (
        lambda: session_file(hands=[{"caller": "Anna", "partners": [0] * 2_000_000}]),
        "partners",
    ),
    "too many fields": (
        lambda: session_file(**{f"{n:x}": 0 for n in range(450_000)}),
        "too many values",
    ),
    "a long name": (lambda: session_file(players=["A" * 5_000_000, *FIVE]), "long"),
    "a long number": (lambda: b'{"format":' + b"9" * 5_000_000 + b"}", "not valid JSON"),
    "a club of faulty evenings": (
        lambda: club_file(evenings=[dict.fromkeys(range(70), 0)] * 10_000),
        "evenings.1",
    ),
    "a club with endless places": (
        lambda: club_file(seasons=[SEASON | {"place_points": [""] * 1_500_000}]),
        "place_points: Must be a list of at most",
    ),
}


def upload(server, content):
    with server.form_client() as client:
        return client.post("/import/", files={"file": ("scores", content)})


def peak_megabytes(process_id):
    """The most memory that a process has held. Linux only."""
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
