"""Runs play.py against a real server."""

import os
import random
import subprocess
import sys
import tempfile
import unittest
from unittest import mock

import play

BINARY = os.environ.get("TIDELOG_BIN", "../../target/debug/tidelog")


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(mock.patch.dict(os.environ, TIDELOG_STATE_DIR=folder))
        database = os.path.join(folder, "tidelog.db")
        command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--database", database]
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        self.addCleanup(server.terminate)
        assert server.stdout
        self.address = server.stdout.readline().removeprefix("listening on ").strip()


class PlayTest(ServerTest):
    def test_the_script_plays_a_whole_game(self) -> None:
        output = subprocess.check_output([sys.executable, "play.py", self.address], timeout=120)
        self.assertRegex(output.decode(), r" fires at .*\n.* wins.*\n.* commitment [0-9a-f]{64}\n$")

    def test_a_ship_that_moved_is_found_out(self) -> None:
        game, promised = play.play(self.address, random.Random(2))
        game.battleship.sides[play.BOT].fleet.ships[0].bow.row += 1
        with self.assertRaisesRegex(SystemExit, "not the one that it committed to"):
            play.check(game, promised)
