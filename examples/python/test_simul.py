"""Runs simul.py against a real server."""

import subprocess
import sys

from test_play import ServerTest


class SimulTest(ServerTest):
    def test_the_script_plays_all_its_games(self) -> None:
        command = [sys.executable, "simul.py", self.address, "--games", "4"]
        output = subprocess.check_output(command, timeout=120)
        self.assertRegex(output, rb"^We won \d of 4 games\n$")
