"""The tokens of the players that were signed up here, in a file that only the user can read.

The file is the terminal's too, so `tidelog play --server URL --name NAME` is the same player.
"""

import hashlib
import json
import os
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from .errors import Error

ADVICE = "pass another state_dir, a token, or remember=False"


class Keyring:
    """One key a line. Lines are only added or blanked, so two programs at once lose none."""

    def __init__(self, folder: str | os.PathLike[str] | None, url: str, name: str) -> None:
        folder = folder or os.environ.get("TIDELOG_STATE_DIR") or _state_home() / "tidelog"
        self._file = Path(folder).expanduser() / "players.jsonl"
        self._venue = hashlib.sha256(url.encode()).hexdigest()
        self._is_local = _is_loopback(urlsplit(url).hostname or "")
        self._name = name

    def tokens(self) -> list[str]:
        """Those that this server gave to this name, newest first. A damaged line is skipped."""
        try:
            lines = self._file.read_bytes().splitlines()
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Error(f"cannot read {self._file}: {error.strerror}; {ADVICE}") from error
        tokens = []
        for line in reversed(lines):
            with suppress(ValueError, KeyError, TypeError):
                key = json.loads(line)
                if (key["venue"], key["name"]) == (self._venue, self._name):
                    tokens.append(str(key["token"]))
        return tokens

    def add(self, player_id: str, token: str) -> None:
        issuer = {"venue": self._venue, "is_local": self._is_local}
        key = json.dumps({**issuer, "name": self._name, "player_id": player_id, "token": token})
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(self._file, "ab", opener=lambda at, how: os.open(at, how, 0o600)) as file:
                # The leading newline ends any line that a crash left unfinished.
                file.write(f"\n{key}\n".encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            cause = f"cannot keep the token in {self._file}: {error.strerror}"
            raise Error(f"{cause}; {ADVICE}") from error

    def remove(self, token: str) -> None:
        try:
            with suppress(FileNotFoundError), open(self._file, "r+b") as file:
                start = 0
                for line in file.read().split(b"\n"):
                    if json.dumps(token).encode() in line:
                        file.seek(start)
                        file.write(b" " * len(line))
                    start += len(line) + 1
        except OSError as error:
            raise Error(f"cannot erase the token in {self._file}: {error.strerror}") from error


def _state_home() -> Path:
    named = (Path(os.environ.get(name, "")) for name in ["XDG_STATE_HOME", "LOCALAPPDATA"])
    return next(filter(Path.is_absolute, named), None) or Path.home() / ".local/state"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
