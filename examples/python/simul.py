"""Plays several games of Battleship against bots at once, with asyncio, over one connection."""

import argparse
import asyncio
import random
import sys

import tidelog

from play import choose


async def wins(client: tidelog.aio.Client, dice: random.Random) -> bool:
    match = await client.create("battleship", seats=["me", "casual"])
    async for game in match.my_turns():
        await match.move(choose(game, dice))
    return match.game.won


async def simul(server: str, count: int) -> None:
    async with tidelog.aio.connect(server, name="Python") as client:
        results = await asyncio.gather(*(wins(client, random.Random()) for _ in range(count)))
    print(f"We won {sum(results)} of {count} games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", default="127.0.0.1:50051", help="default: %(default)s")
    parser.add_argument("--games", type=int, choices=range(1, 51), default=10, metavar="1-50")
    arguments = parser.parse_args()
    try:
        asyncio.run(simul(arguments.server, arguments.games))
    except (tidelog.Error, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
