"""The programs behind a browser, which must not outlive their test."""

import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

from tests.support.server import free_port, wait_until


@contextmanager
def running(command, log, **variables):
    """`log` gets the output, and its folder is the program's home."""
    inherited = {name: os.environ[name] for name in ("PATH", "TMPDIR") if name in os.environ}
    environment = {**inherited, "HOME": str(log.parent), "LANG": "C.UTF-8", **variables}
    # GTK would start a bus, which stays behind.
    environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
    with log.open("a") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, process_group=0
        )
    try:
        yield
    finally:
        # Xvfb removes its socket only if it is asked to end.
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=2)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def serving_webdriver(command, log, **variables):
    """Gives the driver's address, once it listens."""
    port = free_port()

    def driver_listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with running([*command, "--host=127.0.0.1", f"--port={port}"], log, **variables):
        wait_until(driver_listens)
        yield f"http://127.0.0.1:{port}"
