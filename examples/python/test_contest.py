"""Runs contest.py against a real server."""

import subprocess
import sys

import contest
from test_play import ServerTest


def crasher(free: list[contest.Square], hits: list[contest.Square]) -> contest.Square:
    raise NotImplementedError


class ContestTest(ServerTest):
    def test_the_script_plays_every_game_and_prints_the_table(self) -> None:
        command = [sys.executable, "contest.py", self.address]
        output = subprocess.check_output(command, timeout=120, stderr=subprocess.STDOUT, text=True)
        _, heading, *rows = output.splitlines()
        self.assertEqual(heading, "After 6 games:")
        self.assertCountEqual([row.split()[1] for row in rows], contest.AGENTS)
        self.assertEqual(sum(float(row.split()[2]) for row in rows), 6)

    def test_an_agent_that_crashes_loses_on_time_and_holds_nobody_up(self) -> None:
        agents: dict[str, contest.Agent] = {"Crasher": crasher, "Sweeper": contest.sweeper}
        table = contest.hold(self.address, agents, seconds_a_move=3).standings
        self.assertEqual([(it.name, it.points) for it in table], [("Sweeper", 2), ("Crasher", 0)])
