"""Plays several games of Battleship against bots at once, all over one Play stream."""

import argparse
import queue
import random
import sys
import uuid

import grpc

from play import ME, Metadata, call, choose, wait_out
from tidelog.v1 import game_service_pb2 as api
from tidelog.v1.battleship_pb2 import BattleshipRules
from tidelog.v1.game_pb2 import BOT_LEVEL_CASUAL, Game, Settings
from tidelog.v1.game_service_pb2_grpc import GameServiceStub
from tidelog.v1.move_pb2 import Move
from tidelog.v1.player_service_pb2 import CreatePlayerRequest
from tidelog.v1.player_service_pb2_grpc import PlayerServiceStub


class Interrupted(grpc.RpcError):
    """One request was told to try again. Opening the stream anew is the simplest way to."""

    def code(self) -> grpc.StatusCode:
        return grpc.StatusCode.UNAVAILABLE

    def details(self) -> str:
        return "the server keeps saying to try again"


def create(stub: GameServiceStub, auth: Metadata) -> Game:
    request = api.CreateGameRequest(
        settings=Settings(battleship=BattleshipRules()),
        seats=[api.SeatRequest(caller=True), api.SeatRequest(bot=BOT_LEVEL_CASUAL)],
        request_id=str(uuid.uuid4()),
    )
    return call(stub.CreateGame, request, auth).game


def play_on(stub: GameServiceStub, games: list[Game], auth: Metadata, dice: random.Random) -> None:
    """Plays until every game is over, and keeps `games` up to date. A game's tag is its index."""
    requests = queue.SimpleQueue[api.PlayRequest | None]()

    def move_if_due(tag: int, game: Game) -> None:
        if ME in game.seats_to_move:
            # With `seen_sequence` a position gets one move, however often it is answered.
            move = Move(battleship=choose(game, dice))
            request = api.MakeMoveRequest(game_id=game.id, move=move, seen_sequence=game.sequence)
            requests.put(api.PlayRequest(tag=tag, move=request))

    for tag, game in enumerate(games):
        watch = api.WatchGameRequest(
            game_id=game.id, after_sequence=game.sequence, include_game=True
        )
        requests.put(api.PlayRequest(tag=tag, watch=watch))
        move_if_due(tag, game)

    running = len(games)
    try:
        for reply in stub.Play(iter(requests.get, None), metadata=auth):
            match reply.WhichOneof("kind"):
                case "watched":
                    games[reply.tag] = reply.watched.game
                    move_if_due(reply.tag, reply.watched.game)
                case "done":
                    running -= 1
                    if not running:
                        # Once the requests have ended too, the server ends the stream.
                        requests.put(None)
                case "refused" if reply.refused.reason == "TRY_AGAIN":
                    raise Interrupted
                case "refused" if reply.refused.reason != "STALE_SEQUENCE":
                    sys.exit(f"{reply.refused.reason}: {reply.refused.message}")
    finally:
        requests.put(None)


def simul(channel: grpc.Channel, count: int, dice: random.Random) -> list[Game]:
    """Returns the finished games."""
    player = call(PlayerServiceStub(channel).CreatePlayer, CreatePlayerRequest(name="Python"))
    auth = (("authorization", f"Bearer {player.token}"),)
    stub = GameServiceStub(channel)
    games, failures = [create(stub, auth) for _ in range(count)], 0
    while True:
        before = list(games)
        try:
            play_on(stub, games, auth, dice)
            return games
        except grpc.RpcError as error:
            failures = failures + 1 if games == before else 0
            wait_out(error, failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", default="127.0.0.1:50051", help="default: %(default)s")
    parser.add_argument("--games", type=int, choices=range(1, 51), default=10, metavar="1-50")
    arguments = parser.parse_args()
    with grpc.insecure_channel(arguments.server) as channel:
        try:
            games = simul(channel, arguments.games, random.Random())
        except grpc.RpcError as error:
            sys.exit(f"{error.code().name}: {error.details()}")
    print(f"We won {sum(ME in game.outcome.winners for game in games)} of {len(games)} games")


if __name__ == "__main__":
    main()
