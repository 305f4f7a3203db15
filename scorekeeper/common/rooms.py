"""Services announce here that a session or a tournament has changed. `live` listens."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from django.db import connection, models

from .transactions import after_commit

CHANNEL = "scorekeeper"


class Room(NamedTuple):
    """Those who watch one stored thing. `kind` is its model's label."""

    kind: str
    id: int

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}"

    @classmethod
    def named(cls, name: str) -> "Room":
        kind, _colon, number = name.partition(":")
        return cls(kind, int(number))


# Called, on the writer's thread, with each room that this process changes in SQLite.
listeners: list[Callable[[Room], None]] = []


def room_of(stored: models.Model) -> Room:
    return Room(stored._meta.label, stored.pk)


def announce(*rooms: Room) -> None:
    """Tell the rooms' watchers once the current transaction commits, and never otherwise."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            notify = "SELECT pg_notify(%s, room) FROM unnest(%s::text[]) AS room"
            cursor.execute(notify, [CHANNEL, [str(room) for room in rooms]])
    else:
        for listener, room in product(listeners, rooms):
            after_commit(listener, room)
