"""Keeps links, which are credentials, and noise out of the log."""

import asyncio
import logging
import re
import traceback

AFTER_LINK_PREFIX = re.compile(r"(/(?:[a-z]|events|open|sessions|clubs)/)[^/\s'\"]+")
LONG_WORD = re.compile(r"[A-Za-z0-9_-]{16,}")
# Shapes that a random link all but never has: snake_case, UPPER_CASE and CamelCase names.
NAME = re.compile(r"[a-z]*(_[a-z]*)+|[A-Z]+(_[A-Z]+)+|([A-Z][a-z]{2,})+")


def redact(text: str) -> str:
    text = AFTER_LINK_PREFIX.sub(r"\1[link]", text)
    return LONG_WORD.sub(lambda word: word[0] if NAME.fullmatch(word[0]) else "[link]", text)


class WithoutCancellations(logging.Filter):
    """A stopping server says how many requests it gave up on. Their tracebacks add nothing."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: "
        line += redact(record.getMessage())
        error = record.exc_info[1] if record.exc_info else None
        # A suspicious request is not a fault of the program, so its traceback tells nothing.
        if error is None or record.name.startswith("django.security"):
            return line
        # Frames show only source code. Values appear in the messages between them.
        parts = (
            part if part.startswith('  File "') else redact(part)
            for part in traceback.format_exception(error)
        )
        return f"{line}\n{''.join(parts).rstrip()}"
