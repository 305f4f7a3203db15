"""What each server process imports. `scorekeeper serve` has migrated and collected by then."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.site.settings")
django.setup()

# Models can be imported only once Django is set up.
from scorekeeper.site.application import Application  # noqa: E402

application = Application()
