"""The client for asyncio.

async with tidelog.aio.connect("127.0.0.1:50051", name="Ada") as client:
    match = await client.find("blue-lagoon")
    async for game in match.my_turns():
        await match.move(choose(game))
"""

from .client import Client, connect
from .match import Match

__all__ = ["Client", "Match", "connect"]
