"""The blocking form. It runs `aio` on a thread, which keeps the connection while a program thinks.

Each method here is that of the same name in `aio`, with its parameters and its documentation.
"""

import asyncio
import os
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, Unpack

from google.protobuf.message import Message

from . import aio, v1
from .aio.client import Options, Services
from .aio.listeners import notify
from .aio.watches import Presence
from .position import Position
from .service import AsyncForm, BlockingForm, Reply

P = ParamSpec("P")
T = TypeVar("T")

_starting = threading.Lock()


@cache
def _loop_of(process_id: int) -> asyncio.AbstractEventLoop:
    """One for all clients. A forked process has lost its parent's thread, and gets its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="tidelog", daemon=True).start()
    return loop


def _loop() -> asyncio.AbstractEventLoop:
    with _starting:
        return _loop_of(os.getpid())


def _run(start: Callable[[], Awaitable[T]]) -> T:
    async def work() -> T:
        return await start()

    future = asyncio.run_coroutine_threadsafe(work(), _loop())
    try:
        return future.result()
    finally:
        # It is still running only after Ctrl-C.
        future.cancel()


def _run_plain(function: Callable[[], T]) -> T:
    async def work() -> T:
        return function()

    return _run(work)


def _iterate(items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    """If it is dropped half way, so is `items`, which its loop then closes."""
    with suppress(StopAsyncIteration):
        while True:
            yield _run(lambda: anext(items))


def _waits(
    method: Callable[Concatenate[Any, P], Awaitable[T]],
) -> Callable[Concatenate[Any, P], T]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return _run(lambda: method(self._inner, *args, **kwargs))

    return call


def _yields(
    method: Callable[Concatenate[Any, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate[Any, P], Generator[T, None, None]]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Generator[T, None, None]:
        return _iterate(method(self._inner, *args, **kwargs))

    return call


def _opens(
    method: Callable[Concatenate[Any, P], Awaitable[aio.Match]],
) -> Callable[Concatenate[Any, P], "Match"]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> "Match":
        return Match(_run(lambda: method(self._inner, *args, **kwargs)), self._callbacks)

    return call


class _Callbacks:
    """Calls a client's listeners in order on a thread of their own, where they may block."""

    def __init__(self) -> None:
        self._is_inside = threading.local()
        self._thread = ThreadPoolExecutor(
            1, "tidelog-callbacks", lambda: setattr(self._is_inside, "value", True)
        )

    def add(
        self,
        subscribe: Callable[[Callable[[T], object]], Callable[[], None]],
        listener: Callable[[T], object],
    ) -> Callable[[], None]:
        def queue(value: T) -> None:
            # Nothing can be submitted once the program is ending.
            with suppress(RuntimeError):
                self._thread.submit(notify, listener, value)

        unsubscribe = _run_plain(lambda: subscribe(queue))
        return lambda: _run_plain(unsubscribe)

    def finish(self) -> None:
        self._thread.shutdown(wait=not hasattr(self._is_inside, "value"))


class _BlockingCalls:
    def __init__(self, inner: AsyncForm) -> None:
        self._inner = inner

    def call(self, method: str, request: Message, reply: type[Reply]) -> Reply:
        return _run(lambda: self._inner.call(method, request, reply))

    def stream(
        self, method: str, request: Message, reply: type[Reply]
    ) -> Generator[Reply, None, None]:
        return _iterate(self._inner.stream(method, request, reply))


class Match:
    """One game, kept up to date until it is over or closed."""

    def __init__(self, inner: aio.Match, callbacks: _Callbacks) -> None:
        self._inner, self._callbacks = inner, callbacks
        self.id = inner.id

    @property
    def game(self) -> Position:
        """The latest position."""
        return self._inner.game

    def subscribe(self, listener: Callable[[Position], object]) -> Callable[[], None]:
        """Calls `listener` with this position and each later one. Returns what stops that."""
        return self._callbacks.add(self._inner.subscribe, listener)

    def on_chat(self, listener: Callable[[list[v1.ChatMessage]], object]) -> Callable[[], None]:
        """Calls `listener` with each list that `chat` yields. Returns what stops that."""
        return self._callbacks.add(self._inner.on_chat, listener)

    def on_presence(self, listener: Callable[[Presence], object]) -> Callable[[], None]:
        """Calls `listener` with each value that `presence` yields. Returns what stops that."""
        return self._callbacks.add(self._inner.on_presence, listener)

    my_turns = _yields(aio.Match.my_turns)
    events = _yields(aio.Match.events)
    move = _waits(aio.Match.move)
    move_text = _waits(aio.Match.move_text)
    hint = _waits(aio.Match.hint)
    result = _waits(aio.Match.result)
    resign = _waits(aio.Match.resign)
    undo = _waits(aio.Match.undo)
    propose = _waits(aio.Match.propose)
    answer = _waits(aio.Match.answer)
    start = _waits(aio.Match.start)
    chat = _yields(aio.Match.chat)
    send_message = _waits(aio.Match.send_message)
    delete_message = _waits(aio.Match.delete_message)
    presence = _yields(aio.Match.presence)
    leave = _waits(aio.Match.leave)
    rematch = _opens(aio.Match.rematch)

    def close(self) -> None:
        """Stops following the game, which goes on, and its chat and presence."""
        _run_plain(self._inner.close)


class Client(Services[BlockingForm]):
    """One caller's connection. Any number of threads may share it."""

    def __init__(self, inner: aio.Client) -> None:
        super().__init__(_BlockingCalls(inner._calls))
        self._inner, self._callbacks = inner, _Callbacks()

    @property
    def player(self) -> v1.Player:
        """Who signed in. Its `id` is empty for a spectator, the operator and the back-end."""
        return self._inner.player

    @property
    def connected(self) -> bool:
        return self._inner.connected

    @property
    def token(self) -> str | None:
        """The token in use, unless a function gives it."""
        return self._inner.token

    def on_connection(self, listener: Callable[[bool], object]) -> Callable[[], None]:
        """Calls `listener` with `connected`, now and at each change. Returns what stops that."""
        return self._callbacks.add(self._inner.on_connection, listener)

    def acting_as(self, player_id: str) -> Services[BlockingForm]:
        """For the back-end: the services, called as this player."""
        return Services[BlockingForm](_BlockingCalls(self._inner._calls.acting_as(player_id)))

    create_sign_in_code = _waits(aio.Client.create_sign_in_code)
    sign_in = _waits(aio.Client.sign_in)
    sign_out = _waits(aio.Client.sign_out)
    link_jwt = _waits(aio.Client.link_jwt)
    block = _waits(aio.Client.block)
    unblock = _waits(aio.Client.unblock)
    create = _opens(aio.Client.create)
    find = _opens(aio.Client.find)
    join = _opens(aio.Client.join)
    watch = _opens(aio.Client.watch)
    inbox = _yields(aio.Client.inbox)
    tournament = _yields(aio.Client.tournament)

    def close(self) -> None:
        """Ends every watch and call, and waits for the listeners to hear what came before."""
        _run(self._inner.close)
        self._callbacks.finish()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(server: str, /, **options: Unpack[Options]) -> Client:
    """Connects by a `name`, `token` or `code`, or with none as a spectator. See `Options`."""
    return Client(_run(lambda: aio.connect(server, **options)))
