"""Every call but `Play`, over the Connect protocol. A request is sent until it is answered."""

import asyncio
import json
import struct
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from io import BytesIO
from time import monotonic
from typing import Any
from uuid import uuid4

import aiohttp
from google.protobuf.message import Message

from .. import v1
from ..errors import Closed, Error, Refused, Unreachable
from ..service import Reply
from . import link
from .link import BROKEN, Link, describe, pause_for
from .listeners import log

ENVELOPE = struct.Struct(">BI")
END_OF_STREAM = 2
# A proxy answers with these while the server is away.
TRANSIENT_STATUSES = {408, 429, 499, 502, 503, 504}
TRANSIENT_CODES = {"unavailable", "deadline_exceeded", "canceled"}


class Attempts:
    """One request's failures since it last made progress."""

    def __init__(self, to: Link, patience: float) -> None:
        self._link, self._patience = to, patience
        self.reset()

    def reset(self) -> None:
        self._failures, self._silences, self._start = 0, 0, monotonic()

    @property
    def timeout(self) -> aiohttp.ClientTimeout:
        # A silent server may only be slow, as with a large import, so each try waits longer.
        wait = link.SILENCE_SECONDS * 2 ** min(self._silences, 6)
        return aiohttp.ClientTimeout(sock_connect=link.SILENCE_SECONDS, sock_read=wait)

    async def wait_out(self, error: Exception) -> None:
        """Pauses before the next try, or raises if there is to be none."""
        if self._link.session.closed:
            raise Closed("the client is closed") from None
        delay = pause_for(error, self._failures)
        if delay is None:
            raise error
        is_hopeless = isinstance(error, aiohttp.ClientSSLError)
        if is_hopeless or monotonic() + delay - self._start > self._patience:
            if isinstance(error, Refused) and error.reason != "TRY_AGAIN":
                raise error
            raise Unreachable(f"no answer from {self._link.url}: {describe(error)}") from error
        log.debug("trying a call again: %s", describe(error))
        self._failures += 1
        self._silences += isinstance(error, TimeoutError)
        await asyncio.sleep(delay)


class Calls:
    def __init__(self, to: Link, act_as: str | None = None, has_token: bool = True) -> None:
        self._link, self._act_as, self._has_token = to, act_as, has_token

    def acting_as(self, player_id: str) -> "Calls":
        return Calls(self._link, player_id)

    def anonymous(self) -> "Calls":
        """A token that has ended fails even where none is needed."""
        return Calls(self._link, has_token=False)

    async def call(self, method: str, request: Message, reply: type[Reply]) -> Reply:
        fields: Any = request
        if _has(request, "request_id") and not fields.request_id:
            fields.request_id = uuid4().hex
        body, attempts = request.SerializeToString(), Attempts(self._link, self._link.timeout)
        may_have_happened = False
        while True:
            try:
                async with self._post(method, "application/proto", body, attempts) as response:
                    answer = reply.FromString(await response.read())
                break
            except (Refused, *BROKEN) as error:
                if may_have_happened and isinstance(request, v1.SignInRequest):
                    _explain_lost_sign_in(error)
                await attempts.wait_out(error)
                may_have_happened |= not isinstance(error, Refused) or error.reason == "TRY_AGAIN"
        if isinstance(answer, v1.RotateTokenResponse):
            # The old token works until the new one is used, so a failure to keep it loses nothing.
            await asyncio.to_thread(self._link.on_new_token, answer.token)
            self._link.token = answer.token
        return answer

    async def stream(
        self, method: str, request: Message, reply: type[Reply]
    ) -> AsyncGenerator[Reply, None]:
        """Goes on after a break: from a sequence, number or cursor, or past what it yielded."""
        fields: Any = request
        is_watch = _has(request, "heartbeat")
        adds_heartbeat = is_watch and not request.HasField("heartbeat")
        if adds_heartbeat:
            fields.heartbeat.FromMilliseconds(int(link.SILENCE_SECONDS * 400))
        attempts = Attempts(self._link, float("inf") if is_watch else self._link.timeout)
        repeats = 0
        while True:
            to_skip = repeats
            try:
                async with aclosing(self._frames(method, request, attempts)) as frames:
                    async for frame in frames:
                        if (to_skip := to_skip - 1) >= 0:
                            continue
                        message: Any = reply.FromString(frame)
                        present = {field.name for field, _ in message.ListFields()}
                        if _has(request, "after_sequence") and "event" in present:
                            fields.after_sequence = message.event.sequence
                        elif _has(request, "after_number") and "message" in present:
                            fields.after_number = message.message.number
                        elif "cursor" in present:
                            fields.cursor = message.cursor
                        elif not is_watch:
                            repeats += 1
                        if not (adds_heartbeat and present <= {"cursor"}):
                            yield message
                        attempts.reset()
                return
            except (Refused, *BROKEN) as error:
                await attempts.wait_out(error)

    async def _frames(
        self, method: str, request: Message, attempts: Attempts
    ) -> AsyncGenerator[bytes, None]:
        body = ENVELOPE.pack(0, request.ByteSize()) + request.SerializeToString()
        async with self._post(method, "application/connect+proto", body, attempts) as response:
            while True:
                flags, size = ENVELOPE.unpack(await response.content.readexactly(ENVELOPE.size))
                frame = await response.content.readexactly(size)
                if flags & END_OF_STREAM:
                    break
                yield frame
        if error := json.loads(frame).get("error"):
            raise _read_error(error)

    @asynccontextmanager
    async def _post(
        self, method: str, content_type: str, body: bytes, attempts: Attempts
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        headers = {"content-type": content_type}
        if self._has_token and (token := await self._link.bearer()):
            headers["authorization"] = f"Bearer {token}"
        if self._act_as is not None:
            headers["tidelog-act-as"] = self._act_as
        if self._link.session.closed:
            raise Closed("the client is closed")
        async with self._link.session.post(
            f"{self._link.url}/tidelog.v1.{method}",
            data=BytesIO(body),
            headers=headers,
            timeout=attempts.timeout,
            allow_redirects=False,
        ) as response:
            if response.status == 200 and response.content_type == content_type:
                yield response
                return
            failure = None
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                failure = _read_error(json.loads(await response.read()))
            if failure:
                raise failure
            if response.status in TRANSIENT_STATUSES:
                raise ConnectionError(f"HTTP {response.status}")
            raise Error(f"{self._link.url} does not answer as tidelog does: HTTP {response.status}")


def _has(message: Message, field: str) -> bool:
    return field in message.DESCRIPTOR.fields_by_name


def _explain_lost_sign_in(error: Exception) -> None:
    """A sign-in code works once, so a retry is refused if the try before it got through."""
    if isinstance(error, Refused) and error.reason == "INVALID_FIELD":
        message = "the code is wrong, or a try whose reply was lost has used it up: make a new one"
        raise Refused(error.reason, message, error.metadata) from None


def _read_error(error: Any) -> Exception:
    message = error.get("message", "")
    for detail in error.get("details", []):
        if detail["type"] == "google.rpc.ErrorInfo":
            return Refused(detail["debug"]["reason"], message, detail["debug"].get("metadata", {}))
    kind = ConnectionError if error["code"] in TRANSIENT_CODES else Error
    return kind(f"{error['code']}: {message}")
