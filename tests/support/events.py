"""Reads an event stream from a real server."""

from contextlib import contextmanager


@contextmanager
def watching(server, link, **query):
    """Yield the stream's events, but for pings, as dicts with `event`, `id` and `data`."""
    with (
        server.client() as client,
        client.stream("GET", f"/events/{link}/", params=query) as response,
    ):
        response.raise_for_status()
        yield _events(response.iter_lines())


def _events(lines):
    fields, pings = {}, 0
    # Pings keep the connection from timing out, so they bound a wait that would never end.
    while pings < 4 and (line := next(lines, None)) is not None:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
            continue
        if fields.get("event") == "ping":
            pings += 1
        elif "event" in fields:
            pings = 0
            yield fields
        fields = {}
    assert pings < 4, "only pings arrived"
