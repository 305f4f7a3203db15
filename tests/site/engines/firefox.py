"""Firefox, without a window."""

import json
from contextlib import closing, contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from websocket import create_connection

from tests.site.engines.phone import HEIGHT, WIDTH, Phone, connected
from tests.site.engines.processes import serving_webdriver
from tests.site.engines.programs import find

# What would call out by itself. Anything else ends at the relay, which is also the proxy.
TURNED_OFF = [
    "app.normandy.enabled",
    "app.update.auto",
    "browser.region.update.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "datareporting.healthreport.uploadEnabled",
    "dom.push.connection.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.proxy.allow_bypass",
    "network.proxy.failover_direct",
    "toolkit.telemetry.enabled",
]


@contextmanager
def open_phone(home, relay):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.proxy = Proxy({"httpProxy": relay.address, "sslProxy": relay.address})
    for name in TURNED_OFF:
        options.set_preference(name, False)
    options.set_preference("services.settings.server", "data:,#remote-settings-dummy/v1")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("intl.accept_languages", "en-GB")
    command = [find("geckodriver"), "--websocket-port=0", f"--profile-root={home}"]
    log = home / "browser.log"
    with (
        serving_webdriver(command, log, MOZ_REMOTE_SETTINGS_DEVTOOLS="1") as address,
        connected(address, options) as driver,
    ):
        shrink(driver)
        yield Phone(driver, relay)


def shrink(driver):
    """Only BiDi goes as narrow as a phone. Selenium's own connection takes seconds to close."""
    size = {"context": driver.current_window_handle, "viewport": {"width": WIDTH, "height": HEIGHT}}
    with closing(create_connection(driver.caps["webSocketUrl"], 30, suppress_origin=True)) as bidi:
        bidi.send(json.dumps({"id": 1, "method": "browsingContext.setViewport", "params": size}))
        assert json.loads(bidi.recv())["type"] == "success"
