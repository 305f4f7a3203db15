"""How a server process ends: soon, quietly, and never later than its parent."""

import asyncio
import multiprocessing
import signal
import threading
from collections.abc import Callable
from types import FrameType

from uvicorn.protocols.http.h11_impl import H11Protocol

GRACE_SECONDS = 4
SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Connection(H11Protocol):
    """Hangs up on a phone that has stopped reading or sending, which uvicorn would wait for."""

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(GRACE_SECONDS, self.transport.abort)


def on_stop_signal(callback: Callable[[], None]) -> None:
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    earlier = {number: signal.getsignal(number) for number in SIGNALS}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(handler := earlier[signal.Signals(number)]):
            handler(number, frame)

    for number, handler in earlier.items():
        if callable(handler):
            signal.signal(number, handle)


def stop_with_parent() -> None:
    """A parent that is killed cannot stop its workers, and they would keep the port."""
    if (parent := multiprocessing.parent_process()) is None:
        return

    def wait_and_stop() -> None:
        parent.join()
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=wait_and_stop, name="parent", daemon=True).start()


def interrupt_once(number: int, frame: FrameType | None) -> None:
    """An impatient second Ctrl+C must not cost the evening its backup."""
    for each in SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt
