"""Plays a game of Battleship against a bot, and checks at the end that its ships never moved."""

import argparse
import hashlib
import random
import sys

import tidelog
from tidelog import BattleshipMove, Cell, Position, Ship, Shot

ME, BOT = 0, 1


def choose(game: Position, dice: random.Random) -> BattleshipMove:
    """Places the fleet at random. Then fires next to a hit if it can, and else anywhere."""
    side = game.battleship.sides[ME]
    if not side.HasField("fleet"):
        return BattleshipMove(place_fleet=BattleshipMove.PlaceFleet(fill_randomly=True))
    lines = range(game.settings.battleship.board_size)
    tried = {(shot.target.row, shot.target.column): shot.outcome for shot in side.shots}
    hits = [cell for cell, outcome in tried.items() if outcome == Shot.OUTCOME_HIT]
    free = [(r, c) for r in lines for c in lines if (r, c) not in tried]
    near = [(r, c) for r, c in free if any(abs(r - y) + abs(c - x) == 1 for y, x in hits)]
    row, column = dice.choice(near or free)
    return BattleshipMove(fire=BattleshipMove.Fire(targets=[Cell(row=row, column=column)]))


def check(game: Position, promised: str) -> None:
    """Hashes the bot's revealed fleet as docs/battleship.md describes."""
    fleet = game.battleship.sides[BOT].fleet
    ships, lines = {ship.name: ship for ship in fleet.ships}, [fleet.salt]
    for ship in (ships[kind.name] for kind in game.settings.battleship.fleet):
        direction = "h" if ship.orientation == Ship.ORIENTATION_HORIZONTAL else "v"
        lines.append(f"{ship.name},{ship.bow.row},{ship.bow.column},{direction}")
    if hashlib.sha256("\n".join(lines).encode()).hexdigest() != promised:
        sys.exit("The bot's fleet is not the one that it committed to")
    print(f"The bot's fleet matches its commitment {promised}")


def play(server: str, dice: random.Random) -> tuple[Position, str]:
    """Returns the finished game, and the commitment that the bot made before the first shot."""
    with tidelog.connect(server, name="Python") as client:
        match, promised = client.create("battleship", seats=["me", "casual"]), ""
        match.subscribe(lambda game: print(game.text or f"Game {game.id}"))
        for game in match.my_turns():
            promised = promised or game.battleship.sides[BOT].fleet.commitment
            match.move(choose(game, dice))
    return match.game, promised


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", default="127.0.0.1:50051", help="default: %(default)s")
    try:
        check(*play(parser.parse_args().server, random.Random()))
    except (tidelog.Error, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
