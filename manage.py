#!/usr/bin/env python
"""Django's own commands for contributors, besides those of `scorekeeper`."""

import os
import sys

import django
from django.conf import settings
from django.core.management import execute_from_command_line

from scorekeeper import cli

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.site.settings")
    django.setup()
    if sys.argv[1:] and sys.argv[1] in cli.own_commands():
        sys.exit(cli.main())
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    execute_from_command_line()
