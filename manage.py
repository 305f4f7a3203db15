#!/usr/bin/env python
"""Django's own commands for contributors, besides those of `scorekeeper`."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

from scorekeeper import cli
from scorekeeper.site.environment import read_environment

if __name__ == "__main__":
    command = "".join(sys.argv[1:2])
    ours = Path(__file__).parent.glob("scorekeeper/*/management/commands/*.py")
    if command in {path.stem for path in ours}:
        sys.exit(cli.main())
    package = "scorekeeper.site.dev" if command == "runserver" else "scorekeeper.site"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"{package}.settings")
    read_environment().data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    execute_from_command_line()
