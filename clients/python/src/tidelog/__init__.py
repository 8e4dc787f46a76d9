"""The client for tidelog. `connect` blocks, and `tidelog.aio.connect` is the same for asyncio.

    with tidelog.connect("127.0.0.1:50051", name="Ada") as client:
        match = client.find("blue-lagoon")
        for game in match.my_turns():
            match.move(choose(game))

The client is written once, in `aio/`. `blocking.py` runs it on a thread, and `v1/` is generated.
"""

from . import aio as aio
from .blocking import Client as Client
from .blocking import Match as Match
from .blocking import connect as connect
from .errors import Closed as Closed
from .errors import Error as Error
from .errors import Refused as Refused
from .errors import Unreachable as Unreachable
from .new_game import settings as settings
from .position import Position as Position
from .position import from_json as from_json
from .position import to_json as to_json
from .v1 import *
