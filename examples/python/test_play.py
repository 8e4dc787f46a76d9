"""Runs play.py against a real server, over a good connection and over one that keeps breaking."""

import contextlib
import io
import itertools
import os
import random
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

import grpc

import play
from tidelog.v1.game_service_pb2 import ListGamesRequest
from tidelog.v1.game_service_pb2_grpc import GameServiceStub

BINARY = os.environ.get("TIDELOG_BIN", "../../target/debug/tidelog")


LOSSES = itertools.cycle(["UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED"])


class Lost(grpc.RpcError):
    """Takes turns among the ways in which a reply gets lost."""

    def __init__(self) -> None:
        self.loss = grpc.StatusCode[next(LOSSES)]

    def code(self) -> grpc.StatusCode:
        return self.loss


class Lossy:
    """A channel that loses the first reply to every request, and every sixth event of a stream."""

    def __init__(self, channel: grpc.Channel) -> None:
        self.channel = channel
        self.replies: list[tuple[object, object]] = []
        self.streams = 0

    def unary_unary(self, path: str, **options: Any) -> Callable[..., object]:
        method = self.channel.unary_unary(path, **options)
        lost: list[object] = []

        def send(request: object, **options: Any) -> object:
            reply = method(request, **options)
            if not lost:
                lost.append(reply)
                raise Lost
            self.replies.append((lost.pop(), reply))
            return reply

        return send

    def unary_stream(self, path: str, **options: Any) -> Callable[..., Iterator[object]]:
        method = self.channel.unary_stream(path, **options)

        def send(request: object, **options: Any) -> Iterator[object]:
            self.streams += 1
            stream = method(request, **options)
            yield from itertools.islice(stream, 5)
            if next(stream, None):
                stream.cancel()
                raise Lost

        return send

    def stream_stream(self, path: str, **options: Any) -> Callable[..., Iterator[object]]:
        method = self.channel.stream_stream(path, **options)

        def send(requests: Iterator[object], **options: Any) -> Iterator[object]:
            self.streams += 1
            stream = method(requests, **options)
            yield from itertools.islice(stream, 25)
            if next(stream, None):
                stream.cancel()
                raise Lost

        return send


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        database = os.path.join(self.enterContext(tempfile.TemporaryDirectory()), "tidelog.db")
        command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--database", database]
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        self.addCleanup(server.terminate)
        assert server.stdout
        self.address = server.stdout.readline().removeprefix("listening on ").strip()
        self.channel = self.enterContext(grpc.insecure_channel(self.address))


class PlayTest(ServerTest):
    def test_the_script_plays_a_whole_game(self) -> None:
        output = subprocess.check_output([sys.executable, "play.py", self.address], timeout=120)
        self.assertRegex(output.decode(), r"We (won|lost)\n.* commitment [0-9a-f]{64}\n$")

    def test_lost_replies_and_broken_streams_change_nothing(self) -> None:
        lossy: Any = Lossy(self.channel)
        with mock.patch("time.sleep"), contextlib.redirect_stdout(io.StringIO()) as output:
            game, promised = play.play(lossy, random.Random(1))
        play.check(game, promised)

        shots = sum(len(side.shots) for side in game.battleship.sides)
        self.assertEqual(output.getvalue().count(" fires at "), shots)
        self.assertGreaterEqual(lossy.streams, game.sequence / 5)
        self.assertGreater(len(lossy.replies), len(game.battleship.sides[play.ME].shots))
        # Signing up comes first, and is the one call that takes no request id.
        for lost, repeated in lossy.replies[1:]:
            self.assertEqual(lost, repeated)

    def test_a_ship_that_moved_is_found_out(self) -> None:
        game, promised = play.play(self.channel, random.Random(2))
        game.battleship.sides[play.BOT].fleet.ships[0].bow.row += 1
        with self.assertRaisesRegex(SystemExit, "not the one that it committed to"):
            play.check(game, promised)

    def test_a_refusal_is_not_retried_and_tells_its_reason(self) -> None:
        games = GameServiceStub(self.channel)
        with mock.patch("time.sleep") as sleep, self.assertRaises(grpc.RpcError) as raised:
            play.call(games.ListGames, ListGamesRequest(), (("authorization", "Bearer unknown"),))
        sleep.assert_not_called()
        self.assertEqual(play.reason(raised.exception), "INVALID_TOKEN")
