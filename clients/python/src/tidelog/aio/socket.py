"""The one WebSocket that carries all watches and moves, and is opened again whenever it breaks."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

import aiohttp

from .. import v1
from ..errors import Closed, Refused, Unreachable
from . import link
from .link import BROKEN, Link, describe, pause, pause_for
from .listeners import Listeners, Signal, log

MAX_REQUEST_BYTES = 1 << 20


@dataclass(eq=False)
class Exchange:
    """A watch or a move, from its request to its last answer."""

    request: v1.PlayRequest
    """Sent again as it then stands, so a watch keeps its `after_sequence` up to date."""
    on_answer: Callable[[v1.PlayResponse], None]
    on_end: Callable[[Exception | None], None]
    on_send: Callable[[], None] = lambda: None
    failures: int = 0
    is_sent: bool = False
    """On this connection, and not refused since."""
    is_resumed: bool = False


class Socket:
    def __init__(self, to: Link) -> None:
        self._link = to
        self._tags = itertools.count(1)
        # In the order of their tags, so a match's watch is sent before its move.
        self._exchanges: dict[int, Exchange] = {}
        self._outbox: asyncio.Queue[bytes] | None = None
        self._changed = Signal()
        self._task: asyncio.Task[None] | None = None
        self._failure: Exception | None = None
        self._failures = 0
        self._has_connected = False
        self.connected = Listeners(False)

    async def open(self) -> None:
        self.resume()
        await self._changed.until(lambda: self._has_connected or self._failure)
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        self._fail(Closed("the client is closed"))
        await self.suspend()

    async def suspend(self) -> None:
        """Hangs up until `resume`. Watches and moves wait."""
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])

    def resume(self) -> None:
        if not self._failure and (not self._task or self._task.done()):
            self._task = asyncio.create_task(self._stay_connected())

    async def start_over(self) -> None:
        """Connects as another caller. The watches and moves of the one before are closed."""
        await self.suspend()
        if not isinstance(self._failure, Closed):
            self._fail(Closed("the client has signed in or out"))
            self._failure = None
        self.resume()

    def begin(self, exchange: Exchange) -> None:
        if self._failure:
            raise self._failure
        exchange.request.tag = next(self._tags)
        # The server would end the connection over it, and might not get to say why.
        if exchange.request.ByteSize() > MAX_REQUEST_BYTES:
            message = f"the request is larger than the limit of {MAX_REQUEST_BYTES} bytes"
            raise Refused("LIMIT_REACHED", message)
        self._exchanges[exchange.request.tag] = exchange
        self._send(exchange)

    def has(self, exchange: Exchange) -> bool:
        return self._exchanges.get(exchange.request.tag) is exchange

    def drop(self, exchange: Exchange) -> None:
        """Its answers are ignored from now on. A move may still take effect."""
        tag, is_watch = exchange.request.tag, not exchange.request.HasField("move")
        if self._exchanges.pop(tag, None) and is_watch and exchange.is_sent and self._outbox:
            self._outbox.put_nowait(v1.PlayRequest(tag=tag, unwatch=True).SerializeToString())

    def _send(self, exchange: Exchange) -> None:
        if self._outbox and not exchange.is_sent and self.has(exchange):
            exchange.is_sent = True
            exchange.on_send()
            self._outbox.put_nowait(exchange.request.SerializeToString())

    def _end(self, exchange: Exchange, error: Exception | None) -> None:
        self._exchanges.pop(exchange.request.tag, None)
        exchange.on_end(error)

    def _fail(self, error: Exception) -> None:
        self._failure = error
        for exchange in list(self._exchanges.values()):
            self._end(exchange, error)
        self._changed.wake()

    async def _stay_connected(self) -> None:
        give_up = monotonic() + self._link.timeout
        try:
            while True:
                token = self._link.token
                try:
                    await self._serve_connection()
                except (Refused, *BROKEN) as error:
                    was_connected = self.connected.value
                    is_bad_token = isinstance(error, Refused) and error.reason == "INVALID_TOKEN"
                    # A token that has just expired or been replaced may have a successor.
                    if is_bad_token and not was_connected and token is self._link.token:
                        raise
                    if not self._has_connected and (_is_lasting(error) or monotonic() > give_up):
                        cause = f"cannot connect to {self._link.url}: {describe(error)}"
                        raise Unreachable(cause) from error
                    if was_connected:
                        log.warning(
                            "lost the connection to %s: %s", self._link.url, describe(error)
                        )
                finally:
                    self._note_disconnected()
                await asyncio.sleep(pause(self._failures))
                self._failures += 1
        except Exception as error:  # noqa: BLE001 (it is raised to all who wait)
            self._fail(error)

    def _note_disconnected(self) -> None:
        self._outbox = None
        for exchange in self._exchanges.values():
            exchange.is_resumed |= exchange.is_sent
            exchange.is_sent = False
        if self.connected.value:
            self.connected.publish(False)

    async def _serve_connection(self) -> None:
        """Raises why the connection ended."""
        token = await self._link.bearer()
        async with asyncio.timeout(link.SILENCE_SECONDS):
            socket = await self._link.session.ws_connect(
                f"{self._link.url}/v1/play",
                protocols=["tidelog.proto"],
                # It pings after this much silence, and waits half as long again for the answer.
                heartbeat=link.SILENCE_SECONDS / 1.5,
                timeout=aiohttp.ClientWSTimeout(ws_close=1),
                max_msg_size=0,
            )
        outbox = asyncio.Queue[bytes]()
        # In a task, since the server stops reading from a client that stops reading.
        writer = asyncio.create_task(_write(socket, outbox))
        try:
            if token:
                outbox.put_nowait(v1.PlayRequest(tag=1, token=token).SerializeToString())
                answer = await _receive(socket)
                if answer.HasField("refused"):
                    raise _refusal(answer)
            self._outbox, self._has_connected = outbox, True
            for exchange in self._exchanges.values():
                self._send(exchange)
            self.connected.publish(True)
            self._changed.wake()
            await self._read(socket)
        finally:
            writer.cancel()
            await socket.close()

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        start = monotonic()
        try:
            while True:
                self._take(await _receive(socket))
        finally:
            # A server that takes connections only to drop them still gets growing pauses.
            if monotonic() - start > link.LONGEST_PAUSE_SECONDS:
                self._failures = 0

    def _take(self, answer: v1.PlayResponse) -> None:
        kind, exchange = answer.WhichOneof("kind"), self._exchanges.get(answer.tag)
        if kind == "refused" and answer.tag == 0:
            raise self._blame(_refusal(answer))
        if not exchange:
            return
        if kind == "refused":
            return self._refuse(exchange, _refusal(answer))
        exchange.failures = self._failures = 0
        if kind != "done":
            exchange.on_answer(answer)
        if kind in ("done", "moved"):
            self._end(exchange, None)

    def _blame(self, end: Refused) -> Refused:
        """A request that the server cannot read ends the connection, and must not be sent again.

        All before it have been answered, so it is the oldest move that has not.
        """
        if end.reason in ("INVALID_FIELD", "LIMIT_REACHED") and pause_for(end, 0) is None:
            sent = (it for it in self._exchanges.values() if it.is_sent)
            if culprit := next((it for it in sent if it.request.HasField("move")), None):
                self._end(culprit, end)
        return end

    def _refuse(self, exchange: Exchange, refusal: Refused) -> None:
        delay = pause_for(refusal, exchange.failures)
        is_watch = not exchange.request.HasField("move")
        # The server counts the watches of a silent connection until it has noticed that too.
        if delay is None and is_watch and exchange.is_resumed and refusal.reason == "LIMIT_REACHED":
            delay = pause(exchange.failures)
        if delay is None:
            return self._end(exchange, refusal)
        log.debug("trying a request again after %s: %s", refusal.reason, refusal)
        exchange.is_sent = False
        exchange.failures += 1
        asyncio.get_running_loop().call_later(delay, self._send, exchange)


async def _write(socket: aiohttp.ClientWebSocketResponse, outbox: asyncio.Queue[bytes]) -> None:
    # The reader learns of a break too, and acts on it.
    with suppress(*BROKEN):
        while True:
            await socket.send_bytes(await outbox.get())


async def _receive(socket: aiohttp.ClientWebSocketResponse) -> v1.PlayResponse:
    frame = await socket.receive()
    if frame.type is not aiohttp.WSMsgType.BINARY:
        is_silent = isinstance(socket.exception(), TimeoutError)
        raise ConnectionError("it is silent" if is_silent else "it was closed")
    return v1.PlayResponse.FromString(frame.data)


def _refusal(answer: v1.PlayResponse) -> Refused:
    return Refused(answer.refused.reason, answer.refused.message, answer.refused.metadata)


def _is_lasting(error: Exception) -> bool:
    """Whether it is a bad certificate, or a server or proxy that takes no WebSocket."""
    if isinstance(error, aiohttp.WSServerHandshakeError):
        return error.status < 500 and error.status not in (408, 429)
    return isinstance(error, aiohttp.ClientSSLError)
