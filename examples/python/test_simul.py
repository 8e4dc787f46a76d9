"""Runs simul.py against a real server."""

import random
import subprocess
import sys
from typing import Any
from unittest import mock

import simul
from test_play import Lossy, ServerTest
from tidelog.v1.game_pb2 import Game


class SimulTest(ServerTest):
    def test_the_script_plays_all_its_games(self) -> None:
        command = [sys.executable, "simul.py", self.address, "--games", "4"]
        output = subprocess.check_output(command, timeout=120)
        self.assertRegex(output, rb"^We won \d of 4 games\n$")

    def test_it_goes_on_where_a_stream_broke(self) -> None:
        lossy: Any = Lossy(self.channel)
        with mock.patch("time.sleep"):
            games = simul.simul(lossy, 3, random.Random(1))
        self.assertEqual([game.status for game in games], [Game.STATUS_FINISHED] * 3)
        self.assertGreaterEqual(lossy.streams, sum(game.sequence for game in games) / 30)
