"""Collects the static files, and serves them with WhiteNoise in front of Django."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise import WhiteNoise
from whitenoise.storage import CompressedManifestStaticFilesStorage

from scorekeeper.live.protocol import Scope, Send, header

# django-htmx also ships extensions and a second major version, which are slow to compress.
UNUSED = ["django_htmx/ext/*", "django_htmx/*-4.*", ".*", "*~"]
NEGOTIATION_HEADERS = ["Accept-Encoding", "If-Modified-Since", "If-None-Match", "Range"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True


def collect() -> None:
    """Hash and compress the static files, unless that was done for these very files."""
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    fingerprint = _fingerprint()
    finished_before = stamp.exists()
    if finished_before and stamp.read_text() == fingerprint:
        return
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.unlink(missing_ok=True)
    # Files of the last release stay for pages that are still open. Those of a run that was
    # cut short may be half written, and go.
    call_command(
        "collectstatic",
        interactive=False,
        verbosity=0,
        clear=not finished_before,
        ignore_patterns=UNUSED,
    )
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    sources = [source for finder in get_finders() for source in finder.list(UNUSED)]
    for name, storage in sorted(sources, key=lambda source: source[0]):
        with storage.open(name) as file:
            digest.update(name.encode() + hashlib.sha256(file.read()).digest())
    return digest.hexdigest()


class StaticFiles:
    """WhiteNoise's own middleware streams through a synchronous iterator, which ASGI warns of.

    These files are small, so each goes out whole, and takes none of Django's threads.
    """

    def __init__(self) -> None:
        self._files = WhiteNoise(
            None,
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
            mimetypes={".webmanifest": "application/manifest+json"},
        ).files

    def __contains__(self, path: str) -> bool:
        return path in self._files

    async def serve(self, scope: Scope, send: Send) -> None:
        asked = {
            f"HTTP_{name.upper().replace('-', '_')}": value
            for name in NEGOTIATION_HEADERS
            if (value := header(scope, name))
        }
        response = self._files[scope["path"]].get_response(scope["method"], asked)
        body = b""
        if response.file is not None:
            with response.file as file:
                body = file.read()
        headers = [(name.encode(), value.encode()) for name, value in response.headers]
        headers.append((b"X-Content-Type-Options", b"nosniff"))
        await send({"type": "http.response.start", "status": response.status, "headers": headers})
        await send({"type": "http.response.body", "body": body})
