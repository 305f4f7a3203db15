"""`scorekeeper serve` with its own settings, and the routes of `bench.baseline` in front."""

import os
import sys

import django
from django.conf import settings

from scorekeeper import cli

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.site.settings"
    django.setup()
    settings.ROOT_URLCONF = "bench.baseline"
    sys.exit(cli.main())
