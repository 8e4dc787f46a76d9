"""The real server, and a proxy in front of it that breaks connections."""

import os
import random
import socket
import subprocess
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from select import select

ROOT = Path(__file__).resolve().parents[3]
BINARY = os.environ.get("TIDELOG_BIN", ROOT / "target/debug/tidelog")
GAMES = [Path(__file__).with_name("diary.js"), ROOT / "examples/games/connect-four.js"]
BACKEND_TOKEN = "the-back-end-of-the-test-server"


def wait_until(holds):
    """The test's own timeout ends a wait that is in vain."""
    while not holds():
        time.sleep(0.01)


class Server:
    def __init__(self, folder, *flags):
        self.database = folder / "tidelog.db"
        self.flags = [f"--backend-token={BACKEND_TOKEN}", *(f"--game={it}" for it in GAMES), *flags]
        self.start()

    def start(self):
        command = [BINARY, "serve", "--listen=127.0.0.1:0", f"--database={self.database}"]
        quiet = {**os.environ, "RUST_LOG": "error"}
        self.process = subprocess.Popen(
            [*command, *self.flags], stdout=subprocess.PIPE, text=True, env=quiet
        )
        self.port = int(self.process.stdout.readline().rsplit(":")[-1])
        self.address = f"127.0.0.1:{self.port}"

    def kill(self):
        self.port = None
        self.process.kill()
        self.process.communicate()


class Proxy:
    """With `faults`, each connection meets one of them after a seeded number of bytes."""

    def __init__(self, server):
        self.server = server
        self.counts = Counter()
        self.is_silent = False
        self.is_down = False
        # The next request with these bytes reaches the server, and its reply is lost.
        self.loses_reply_to = None
        # Bytes pass a few at a time, so that no two messages arrive together.
        self.trickles = False
        self.break_with([])
        self._closed = threading.Event()
        self._killing = threading.Lock()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._threads = [threading.Thread(target=self._accept)]
        self._threads[0].start()

    def break_with(self, faults, seed=0, most_bytes=0):
        self._faults, self._dice, self._most_bytes = faults, random.Random(seed), most_bytes

    def close(self):
        self._closed.set()
        for thread in self._threads:
            thread.join()
        self._listener.close()

    def _accept(self):
        while not self._closed.is_set():
            if select([self._listener], [], [], 0.05)[0]:
                plan = None, float("inf")
                if self._faults:
                    plan = self._dice.choice(self._faults), self._dice.randrange(self._most_bytes)
                client, _ = self._listener.accept()
                self._threads.append(threading.Thread(target=self._serve, args=(client, *plan)))
                self._threads[-1].start()

    def _serve(self, client, fault, budget):
        with client, socket.socket() as server, suppress(OSError):
            if self.is_down or not (port := self.server.port):
                return
            server.connect(("127.0.0.1", port))
            for end in client, server:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if not self._carry({client: server, server: client}, budget):
                return
            fault = "silence" if self.is_silent else fault
            self.counts[fault] += 1
            if fault == "kill":
                with self._killing:
                    self.server.kill()
                    self.server.start()
            elif fault == "silence":
                # Neither end hears any more, not even that the other has hung up.
                self._closed.wait()

    def _carry(self, peers, budget):
        """Returns whether it is time for a fault, and not the connection's end."""
        unheard = None
        while not (self._closed.is_set() or self.is_down):
            for source in select(list(peers), [], [], 0.05)[0]:
                if self.is_silent:
                    return True
                if self.trickles:
                    time.sleep(0.002)
                if not (data := source.recv(min(budget + 1, 4 if self.trickles else 65536))):
                    return False
                if source is unheard:
                    return False
                if self.loses_reply_to and self.loses_reply_to in data:
                    self.loses_reply_to, unheard = None, peers[source]
                peers[source].sendall(data[: min(budget, len(data))])
                if (budget := budget - len(data)) < 0:
                    return True
        return False
