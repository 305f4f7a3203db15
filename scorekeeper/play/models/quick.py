"""The few reads that every save and every opening makes, in plain SQL.

The ORM takes ten times as long to build these queries as the database takes to answer them.
A test holds each to its ORM equivalent, on both databases.
"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

from .hands import Contract, Hand, Outcome
from .sessions import Change, Session

Model = TypeVar("Model", bound=models.Model)


def _in_utc(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)  # SQLite stores no zone


READERS: dict[str, Callable[[Any], Any]] = {
    "JSONField": json.loads,
    "BooleanField": bool,
    "DateTimeField": _in_utc,
}


@cache
def _columns(model: type[models.Model]) -> str:
    fields = model._meta.concrete_fields
    return ", ".join(f'{model._meta.db_table}."{field.column}"' for field in fields)


@cache
def _readers(model: type[models.Model]) -> list[Callable[[Any], Any] | None]:
    return [READERS.get(field.get_internal_type()) for field in model._meta.concrete_fields]


def _build(model: type[Model], row: Sequence[Any]) -> Model:
    """An instance from the start of `row`."""
    pairs = zip(_readers(model), row, strict=False)
    values = [value if read is None or value is None else read(value) for read, value in pairs]
    return model.from_db(connection.alias, (), values)


def _rows(sql: str, *parameters: int | str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def _one(model: type[Model], condition: str, *parameters: int | str) -> Model | None:
    sql = f"SELECT {_columns(model)} FROM {model._meta.db_table} WHERE {condition}"
    return next((_build(model, row) for row in _rows(sql, *parameters)), None)


def session_by_link(link: str) -> Session | None:
    return _one(Session, "keeper_link = %s OR watch_link = %s", link, link)


def session_by_id(session_id: int, *, lock: bool = False) -> Session | None:
    # SQLite needs no row lock: its transactions begin by locking the whole file.
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    return _one(Session, f"id = %s{locking}", session_id)


def change_by_key(session: Session, key: str) -> Change | None:
    return _one(Change, 'session_id = %s AND "key" = %s', session.pk, key)


def latest_change(session: Session) -> Change | None:
    return _one(Change, "session_id = %s AND version = %s", session.pk, session.version)


def has_hand(session: Session, uid: str) -> bool:
    return bool(
        _rows("SELECT 1 FROM play_hand WHERE session_id = %s AND uid = %s", session.pk, uid)
    )


def numbered_names(session: Session) -> tuple[tuple[int, str], ...]:
    sql = "SELECT number, name FROM play_player WHERE session_id = %s ORDER BY number"
    return tuple(_rows(sql, session.pk))


def last_hands(session: Session, count: int) -> list[Hand]:
    """Newest first, each with its contract and outcome."""
    sql = (
        f"SELECT {_columns(Hand)}, {_columns(Contract)}, {_columns(Outcome)} FROM play_hand"
        " LEFT JOIN play_contract ON play_contract.hand_id = play_hand.id"
        " LEFT JOIN play_outcome ON play_outcome.hand_id = play_hand.id"
        ' WHERE session_id = %s AND "position" > %s AND "position" <= %s ORDER BY "position" DESC'
    )
    contract_at = len(_readers(Hand))
    outcome_at = contract_at + len(_readers(Contract))
    hands = []
    for row in _rows(sql, session.pk, session.row_count - count, session.row_count):
        hand = _build(Hand, row)
        if row[contract_at] is not None:
            hand.contract = _build(Contract, row[contract_at:])
        if row[outcome_at] is not None:
            hand.outcome = _build(Outcome, row[outcome_at:])
        hands.append(hand)
    return hands
