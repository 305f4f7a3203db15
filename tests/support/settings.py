"""The real settings, pointed away from the data of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

ON_POSTGRESQL = os.environ.get("SCOREKEEPER_TEST_DATABASE") == "postgresql"
KEPT = ("SCOREKEEPER_TEST_", "SCOREKEEPER_FAULTS", "SCOREKEEPER_CHROMIUM")

for name in list(os.environ):
    if name == "DATABASE_URL" or (name.startswith("SCOREKEEPER_") and not name.startswith(KEPT)):
        del os.environ[name]
os.environ["SCOREKEEPER_DATA_DIR"] = tempfile.mkdtemp(prefix="scorekeeper-tests-")
atexit.register(shutil.rmtree, os.environ["SCOREKEEPER_DATA_DIR"], ignore_errors=True)
if ON_POSTGRESQL:
    # The port is filled in when the throwaway server has started.
    os.environ["DATABASE_URL"] = "postgresql://postgres@127.0.0.1:1/scorekeeper"

from scorekeeper.site.settings import *  # noqa: E402, F403
from scorekeeper.site.settings import DATA_DIR, DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)
if not ON_POSTGRESQL:
    # A file, unlike Django's default in memory, locks between threads as it does in service.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
# All tests come from one address. Those about the limits set their own.
SCOREKEEPER_CREATIONS_PER_HOUR = SCOREKEEPER_GUESSES_PER_HOUR = 1_000_000
SCOREKEEPER_BYTES_PER_WEEK = 10**12
