"""Turns a file's bytes into text."""

import chardet
from django.utils.translation import get_language

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def encoding_of(data: bytes) -> str | None:
    """None if it is not text. Given two Windows code pages, chardet confuses them."""
    code_page = "cp1250" if (get_language() or "").startswith("ro") else "cp1252"
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=[*_UNICODE, code_page])
    return found["encoding"]
