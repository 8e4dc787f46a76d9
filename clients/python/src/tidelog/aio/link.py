"""Where the server is, who calls it, and how long to wait: what the socket and the calls share."""

import asyncio
import os
import random
import re
import ssl
from collections.abc import Callable

import aiohttp

from ..errors import Error, Refused

# A connection that owes an answer and says nothing for this long is given up. aiohttp may round it
# up by a second.
SILENCE_SECONDS = 7.0
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 3.0

# What a connection that breaks or falls silent raises.
BROKEN = (aiohttp.ClientError, OSError, asyncio.IncompleteReadError)

Token = str | Callable[[], str]


def server_url(server: str) -> str:
    """Spelt as the terminal spells it, since tokens are remembered by it."""
    pattern = r"(https?://)?((?:[\w.-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?)/*"
    found = re.fullmatch(pattern, server.strip().lower())
    if not found or int(found[3] or 0) > 65535:
        raise ValueError("write the server as HOST:PORT or https://HOST, with no path and no user")
    return (found[1] or "http://") + found[2]


def pause(failures: int) -> float:
    """Grows, and is spread out so that a crowd does not come back all at once."""
    longest = min(FIRST_PAUSE_SECONDS * 2.0 ** min(failures, 16), LONGEST_PAUSE_SECONDS)
    return longest * random.SystemRandom().uniform(0.5, 1)


def pause_for(error: Exception, failures: int) -> float | None:
    """How long to wait before asking again, or `None` where that would not help."""
    if not isinstance(error, Refused) or error.reason == "TRY_AGAIN":
        return pause(failures)
    if error.reason == "LIMIT_REACHED" and "retry_after" in error.metadata:
        return float(error.metadata["retry_after"]) + pause(failures)
    return None


def describe(error: BaseException) -> str:
    if isinstance(error, aiohttp.WSServerHandshakeError):
        return f"the server, or a proxy before it, takes no WebSocket (HTTP {error.status})"
    return str(error) or ("it is silent" if isinstance(error, TimeoutError) else repr(error))


class Link:
    def __init__(
        self, server: str, ca_cert: str | os.PathLike[str] | None, timeout: float | None
    ) -> None:
        self.url = server_url(server)
        self.timeout = float("inf") if timeout is None else timeout
        self.token: Token | None = None
        self.on_new_token: Callable[[str], None] = lambda _: None
        if ca_cert is not None and not self.url.startswith("https:"):
            raise ValueError("ca_cert needs a server that begins with https://")
        try:
            tls = ca_cert is None or ssl.create_default_context(cafile=os.fspath(ca_cert))
        except OSError as error:
            raise Error(f"cannot read the certificate {ca_cert}: {error.strerror}") from error
        # Idle connections go before a silent one is noticed, so that a retry gets a new one.
        pool = aiohttp.TCPConnector(ssl=tls, limit=0, keepalive_timeout=SILENCE_SECONDS / 2)
        self.session = aiohttp.ClientSession(connector=pool)

    async def bearer(self) -> str | None:
        token = await asyncio.to_thread(self.token) if callable(self.token) else self.token
        if token is None:
            return None
        # As read from a file, it may have a byte order mark and a newline.
        token = token.lstrip("\ufeff").strip()
        if not re.fullmatch(r"[ -~]+", token):
            raise Refused("INVALID_TOKEN", "the token is empty, or has characters that none has")
        return token
