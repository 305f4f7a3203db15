"""WebKitGTK, the nearest thing to an iPhone's Safari that runs on Linux."""

import re
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.site.engines.phone import HEIGHT, WIDTH, Phone, connected
from tests.site.engines.processes import running, serving_webdriver
from tests.site.engines.programs import find
from tests.support.server import wait_until

# Without this, the browser's own toolbar keeps the window wider than a phone.
SMALL_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 5px; }"


@contextmanager
def screen(home):
    """One for each phone, because a screen has one pointer and one focused window."""
    log = home / "screen.log"
    with running([find("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], log):
        yield ":" + wait_until(lambda: re.search(r"^(\d+)\n", log.read_text(), re.M))[1]


@contextmanager
def open_phone(home, relay):
    styles = home / ".config/gtk-3.0/gtk.css"
    styles.parent.mkdir(parents=True)
    styles.write_text(SMALL_TOOLBAR)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find("MiniBrowser")
    options.add_argument("--automation")
    proxy = {"httpProxy": relay.address, "sslProxy": relay.address, "noProxy": ["127.0.0.1"]}
    options.proxy = Proxy(proxy)
    log = home / "browser.log"
    with (
        screen(home) as display,
        serving_webdriver(
            [find("WebKitWebDriver")],
            log,
            DISPLAY=display,
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
            NO_AT_BRIDGE="1",
        ) as address,
        connected(address, options) as driver,
    ):
        toolbar = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_rect(0, 0, WIDTH, HEIGHT + toolbar)
        yield Phone(driver, relay)
