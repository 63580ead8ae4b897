"""The order in which callers go on after a call to the database. What they do next may hold the event loop."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """A move goes on at once. Other callers go one at a time, so that a rush delays no acknowledgement.

    They also wait for every move that is under way. SQLite's thread needs the interpreter after each statement, and a
    busy event loop would keep it waiting for up to 5 ms each time.
    """

    def __init__(self) -> None:
        self._ahead: set[object] = set()
        self._clear, self._turnstile = asyncio.Event(), asyncio.Lock()
        self._clear.set()

    @contextmanager
    def ahead(self) -> Iterator[None]:
        task = asyncio.current_task()
        self._ahead.add(task)
        self._clear.clear()
        try:
            yield
        finally:
            self._ahead.discard(task)
            if not self._ahead:
                self._clear.set()

    async def wait(self) -> None:
        if asyncio.current_task() not in self._ahead:
            async with self._turnstile:
                await asyncio.sleep(0)
                await self._clear.wait()
