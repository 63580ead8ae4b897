"""Running until Ctrl+C or the system says stop."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """A signal cancels the work, and its clean-up runs to the end."""
    with suppress(asyncio.CancelledError):
        asyncio.run(_stoppable(work))
    print("Stopped.")


async def _stoppable(work: Coroutine[Any, Any, None]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)
    asked = asyncio.Event()

    def stop() -> None:
        if not asked.is_set():  # make passes a signal on, so it can arrive twice
            asked.set()
            task.cancel()

    for number in STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    await task
