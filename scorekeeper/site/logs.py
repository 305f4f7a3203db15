"""Keeps links, which are credentials, out of every log line."""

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
