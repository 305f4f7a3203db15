"""The headers and the refusals that routes share."""

from typing import Annotated, Any

from ninja import Header, Query

from . import answers

KEY = "Idempotency-Key"
Key = Annotated[
    str | None,
    Header(alias=KEY, max_length=200, description="With the same key, a write happens once."),
]
# Whoever repeats this key gets the keeper's link, so a short one would be a weak password.
SecretKey = Annotated[
    str | None,
    Header(alias=KEY, min_length=16, max_length=200, description="Random and secret: a UUID."),
]
Seen = Annotated[
    int | None,
    Query(ge=0, le=2**31 - 1, description="The version last read. Newer changes give a 409."),
]


def or_error(status: int, answer: object, *errors: int) -> dict[int, Any]:
    return {status: answer} | dict.fromkeys((*errors, 429, 503), answers.Error)


def for_reading(answer: object) -> dict[int, Any]:
    return or_error(200, answer, 401, 404)


def for_writing(status: int, answer: object = answers.Written) -> dict[int, Any]:
    return or_error(status, answer, 401, 403, 404, 409, 410, 413, 422)
