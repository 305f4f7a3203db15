"""Installs missing programs: Chromium and Node, or else the one that is named."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.site.engines import programs
from tests.support import caddy
from tests.support.browser import find_chromium
from tests.support.postgresql import find_binaries


def has_chromium():
    if find_chromium():
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def succeeds(*command, cwd=None):
    print(*command, flush=True)
    return subprocess.run(command, cwd=cwd).returncode == 0


def install_with_apt(*packages):
    if not shutil.which("apt-get"):
        return False
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        if not shutil.which("sudo"):
            return False
        # Asks for a password only when somebody is there to give one.
        apt = ["sudo", *([] if sys.stdin.isatty() else ["--non-interactive"]), *apt]
    # .ci/run starts several installers at once, and apt refuses to run twice.
    with FileLock(Path(sys.prefix) / "apt.lock"):
        # One unreachable source fails the update, though the package may be in another.
        succeeds(*apt, "update")
        return succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)


def install_npm():
    if not shutil.which("npx") and not install_with_apt("npm") and shutil.which("brew"):
        succeeds("brew", "install", "node")
    if not shutil.which("npx"):
        sys.exit("The JavaScript linter needs npm. Install Node.js.")


def install_gettext():
    if not shutil.which("xgettext") and not install_with_apt("gettext") and shutil.which("brew"):
        succeeds("brew", "install", "gettext")
    if not shutil.which("xgettext"):
        sys.exit("Updating and checking the translations needs GNU gettext.")


def install_engines():
    if not shutil.which("chromium-headless-shell"):
        install_with_apt("chromium-headless-shell")
    if programs.missing("WebKit"):
        install_with_apt("webkit2gtk-driver", "xvfb", "xauth", "dbus-x11")
    if not programs.find("firefox"):
        install_with_apt("firefox-esr")
    if not programs.find("geckodriver") and shutil.which("micromamba"):
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", programs.GECKODRIVER_HOME]
        succeeds(*create, "--override-channels", "--channel", "conda-forge", "geckodriver")
    if missing := [program for engine in programs.NEEDS for program in programs.missing(engine)]:
        sys.exit(f"The tests in WebKit and Firefox need these on the PATH: {', '.join(missing)}.")


def install_caddy():
    if not caddy.find_caddy() and shutil.which("apt-get"):
        # Only unpacked: installing the package would start a web server on every interface.
        with tempfile.TemporaryDirectory() as folder:
            if not succeeds("apt-get", "-qq", "download", "caddy", cwd=folder):
                install_with_apt()  # brings the lists of packages up to date
                succeeds("apt-get", "-qq", "download", "caddy", cwd=folder)
            for package in Path(folder).glob("*.deb"):
                succeeds("dpkg-deb", "--extract", package, caddy.UNPACKED)
    if not caddy.find_caddy() and shutil.which("brew"):
        succeeds("brew", "install", "caddy")
    if not caddy.find_caddy():
        sys.exit("The tests of deploy/Caddyfile need Caddy 2.6 or newer on the PATH.")


def install_postgresql():
    if not find_binaries() and not install_with_apt("postgresql") and shutil.which("brew"):
        succeeds("brew", "install", "postgresql@17")
    if not find_binaries():
        sys.exit("These tests need PostgreSQL. Install it, and put its initdb on the PATH.")


def install_chromium_and_node():
    if not has_chromium() and install_with_apt("chromium"):
        # Where there is one, the tests are faster in it.
        install_with_apt("chromium-headless-shell")
    if not has_chromium():
        succeeds(sys.executable, "-m", "playwright", "install", "chromium")
    if not has_chromium():
        sys.exit("The tests need Chromium. Install it, or set SCOREKEEPER_CHROMIUM to its path.")
    if not shutil.which("node") and not install_with_apt("nodejs") and shutil.which("brew"):
        succeeds("brew", "install", "node")
    if not shutil.which("node"):
        sys.exit("The tests of the scripts need Node.js 18.19 or newer.")


INSTALLERS = {
    "": install_chromium_and_node,
    "caddy": install_caddy,
    "engines": install_engines,
    "gettext": install_gettext,
    "npm": install_npm,
    "postgresql": install_postgresql,
}

if __name__ == "__main__":
    INSTALLERS[" ".join(sys.argv[1:])]()
