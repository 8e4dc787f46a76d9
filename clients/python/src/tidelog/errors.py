"""What the client raises."""

from collections.abc import Mapping
from typing import cast

from .v1 import Reason


class Error(Exception):
    """The base of all errors of this package."""


class Refused(Error):
    """The server said no, and nothing has changed. `str()` of it is a message for people."""

    def __init__(self, reason: str, message: str, metadata: Mapping[str, str] = {}) -> None:
        super().__init__(reason, message, dict(metadata))
        self.reason = cast(Reason, reason)
        """For programs, such as "ILLEGAL_MOVE"."""
        self.message = message
        self.metadata = dict(metadata)

    def __str__(self) -> str:
        return self.message


class Unreachable(Error):
    """No answer came in time, so the call may or may not have happened."""


class Closed(Error):
    """The program has closed this client or match."""
