"""Where the programs of each engine are installed."""

import os
import shutil
import sys
from pathlib import Path

# Debian has no geckodriver, so `tests.support.install` puts conda-forge's here.
GECKODRIVER_HOME = Path(sys.prefix) / "geckodriver"
NEEDS = {
    "WebKit": ("WebKitWebDriver", "MiniBrowser", "Xvfb"),
    "Firefox": ("firefox", "geckodriver"),
}


def find(program):
    folders = [
        os.environ["PATH"],
        GECKODRIVER_HOME / "bin",
        *Path("/usr/lib").glob("*/webkit2gtk-4.*"),
    ]
    path = os.pathsep.join(map(str, folders))
    return shutil.which(f"{program}-esr", path=path) or shutil.which(program, path=path)


def missing(engine):
    return [program for program in NEEDS[engine] if not find(program)]
