"""A tidelog server of its own on loopback, with Connect Four, and one player in both seats."""

import http.client
import json
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

RULES = Path(__file__).parents[2] / "examples/games/connect-four.js"
# The same rules, but a game may start after some moves, which no review then spends time on.
WITH_OPENING = """
export default { ...rules, setup(start) {
  const state = rules.setup(start);
  for (const column of start.options.opening) rules.play(state, state.turn, Number(column), null, () => {});
  return state;
} };
"""


class Server:
    """Columns count from 0 here, and from 1 in the rules."""

    def __init__(self, pid: int, port: int) -> None:
        self.pid, self.port, self.token = pid, port, ""
        self.token = self.call("CreatePlayer", {"name": "Bench"}, "PlayerService")["token"]

    def post(self, path: str, kind: str, body: str | bytes) -> bytes:
        headers = {"content-type": kind} | ({"authorization": f"Bearer {self.token}"} if self.token else {})
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        connection.request("POST", f"/tidelog.v1.{path}", body, headers)
        reply = connection.getresponse()
        answer = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"{path}: {answer!r}")
        return answer

    def call(self, method: str, request: object, service: str = "GameService") -> Any:
        return json.loads(self.post(f"{service}/{method}", "application/json", json.dumps(request)))

    def processor_seconds(self) -> float:
        # Linux numbers the clock of another process like this.
        return time.clock_gettime(~self.pid << 3 | 2)

    def start(self, seed: int, opening: Sequence[int] = ()) -> str:
        rules = {"name": "connect-four", "options": {"opening": "".join(str(it + 1) for it in opening)}}
        settings, seats = {"custom": rules, "first_seat": 0}, [{"caller": True}] * 2
        created = self.call("CreateGame", {"settings": settings, "seats": seats, "seed": seed})
        return str(created["game"]["id"])

    def play(self, game: str, seat: int, column: int) -> None:
        self.call("MakeMove", {"game_id": game, "seat": seat, "move": {"text": str(column + 1)}})

    def hint(self, game: str, seat: int, level: str) -> int:
        request = {"game_id": game, "seat": seat, "level": f"BOT_LEVEL_{level}"}
        return int(self.call("SuggestMove", request)["text"]) - 1

    def verdicts(self, game: str) -> list[str]:
        request = json.dumps({"game_id": game}).encode()
        framed = struct.pack(">BI", 0, len(request)) + request
        body, messages = self.post("GameService/ReviewGame", "application/connect+json", framed), []
        while body:
            end = 5 + struct.unpack(">I", body[1:5])[0]
            messages.append(json.loads(body[5:end]))
            body = body[end:]
        if "error" in messages[-1]:
            raise RuntimeError(messages[-1])
        return [it["verdict"].removeprefix("VERDICT_") for it in messages if it.get("played")]


@contextmanager
def serve(binary: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, RULES.name)
        script.write_text(RULES.read_text().replace("export default", "const rules =") + WITH_OPENING)
        flags = ["--listen", f"127.0.0.1:{port}", "--database", f"{folder}/db", "--game", str(script), "--no-quotas"]
        process = subprocess.Popen([binary, "serve", *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            while True:
                try:
                    server = Server(process.pid, port)
                    break
                except ConnectionRefusedError:
                    if process.poll() is not None:
                        raise RuntimeError("the server did not start") from None
                    time.sleep(0.1)
            yield server
        finally:
            process.terminate()
            process.wait()
