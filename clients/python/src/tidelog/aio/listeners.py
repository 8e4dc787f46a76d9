"""A value that changes, for those who listen to it or wait for it."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Generic, TypeVar

from ..errors import Error

T = TypeVar("T")

log = logging.getLogger("tidelog")

# The event loop keeps only weak references to its tasks.
_relays = set[asyncio.Task[None]]()


def notify(listener: Callable[[T], object], value: T) -> None:
    """A listener's fault is logged, and stops neither the connection nor other listeners."""
    try:
        listener(value)
    except Exception:
        log.exception("a listener failed")


def relay(values: AsyncGenerator[T, None], listener: Callable[[T], object]) -> Callable[[], None]:
    """Calls `listener` with each value. Returns what stops that."""

    async def run() -> None:
        try:
            async with aclosing(values):
                async for value in values:
                    notify(listener, value)
        except Error as error:
            log.warning("a listener's watch has ended: %s", error)

    def stop() -> None:
        task.cancel()

    task = asyncio.create_task(run())
    _relays.add(task)
    task.add_done_callback(_relays.discard)
    return stop


class Listeners(Generic[T]):
    def __init__(self, value: T) -> None:
        self.value = value
        self._listeners: dict[object, Callable[[T], object]] = {}

    def add(self, listener: Callable[[T], object]) -> Callable[[], None]:
        key = object()
        self._listeners[key] = listener
        notify(listener, self.value)

        def remove() -> None:
            self._listeners.pop(key, None)

        return remove

    def publish(self, value: T) -> None:
        self.value = value
        for listener in list(self._listeners.values()):
            notify(listener, value)


class Signal:
    """An `asyncio.Condition` that plain callbacks can raise, since it has no lock."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def wake(self) -> None:
        self._event.set()
        self._event.clear()

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            await self._event.wait()
