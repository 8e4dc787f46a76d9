"""Runs the programs in the README, so that they cannot rot."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

README = Path(__file__).parent.with_name("README.md").read_text()


@pytest.mark.parametrize("number", [0, 1])
def test_a_program_plays_a_game_and_ends_quietly(server, number):
    program = re.findall(r"```python\n(.*?)```", README, re.DOTALL)[number]
    program = program.replace("127.0.0.1:50051", server.address)
    command = [sys.executable, "-c", program]
    printed = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    assert re.search("wins|draw|share", printed) and not re.search("Traceback|Unclosed", printed)
