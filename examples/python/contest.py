"""Holds a round robin of Battleship between a few small agents, as a teacher would for a class."""

import argparse
import random
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import tidelog
from tidelog import BattleshipMove, Cell, Pairing, Position, Shot, Tournament

Square = tuple[int, int]
# What a student hands in. It gets the squares not yet fired at and its hits, and picks a square.
Agent = Callable[[list[Square], list[Square]], Square]

SIZE = 6
FLEET = [{"name": "Brig", "length": 4}, {"name": "Sloop", "length": 3}]


def gambler(free: list[Square], hits: list[Square]) -> Square:
    return random.choice(free)


def sweeper(free: list[Square], hits: list[Square]) -> Square:
    return free[0]


def hunter(free: list[Square], hits: list[Square]) -> Square:
    """Fires next to a hit if it can, and else where a ship of three cannot hide."""
    near = [(r, c) for r, c in free if any(abs(r - y) + abs(c - x) == 1 for y, x in hits)]
    return random.choice(near or [(r, c) for r, c in free if (r + c) % 3 == 0] or free)


AGENTS: dict[str, Agent] = {"Gambler": gambler, "Sweeper": sweeper, "Hunter": hunter}


def choose(agent: Agent, game: Position) -> BattleshipMove:
    side = game.battleship.sides[game.my_seats[0]]
    if not side.HasField("fleet"):
        return BattleshipMove(place_fleet=BattleshipMove.PlaceFleet(fill_randomly=True))
    tried = {(shot.target.row, shot.target.column): shot.outcome for shot in side.shots}
    free = [(r, c) for r in range(SIZE) for c in range(SIZE) if (r, c) not in tried]
    row, column = agent(free, [at for at, outcome in tried.items() if outcome == Shot.OUTCOME_HIT])
    return BattleshipMove(fire=BattleshipMove.Fire(targets=[Cell(row=row, column=column)]))


def compete(student: tidelog.Client, agent: Agent, tournament_id: str) -> None:
    """Plays each game that the server pairs. An agent that fails loses it on time."""
    begun = {""}
    for tournament in student.tournament(tournament_id):
        for pairing in tournament.pairings:
            if student.player.id in pairing.player_ids and pairing.game_id not in begun:
                begun.add(pairing.game_id)
                match = student.watch(pairing.game_id)
                try:
                    for game in match.my_turns():
                        match.move(choose(agent, game))
                except Exception as error:  # noqa: BLE001 (a student's code may raise anything)
                    print(f"An agent failed in game {match.id}: {error!r}", file=sys.stderr)


def hold(server: str, agents: dict[str, Agent], seconds_a_move: int = 10) -> Tournament:
    """Everyone meets everyone twice. Returns the finished tournament."""
    with ThreadPoolExecutor(len(agents)) as pool, ExitStack() as clients:
        teacher, *students = [
            clients.enter_context(tidelog.connect(server, name=name, remember=False))
            for name in ["Teacher", *agents]
        ]
        rules = {"board_size": SIZE, "fleet": FLEET}
        contest = teacher.tournaments.create_tournament(
            name="Class contest",
            format=Tournament.FORMAT_ROUND_ROBIN,
            rounds=2,
            settings=tidelog.settings(
                "battleship", options=rules, clock={"per_move": seconds_a_move}
            ),
            player_ids=[student.player.id for student in students],
        ).tournament
        print(f"Follow it with: tidelog tournament show {contest.id} --follow --server {server}")
        for student in students:
            student.tournaments.join_tournament(tournament_id=contest.id)
        try:
            teacher.tournaments.start_tournament(tournament_id=contest.id)
        except tidelog.Refused as refusal:
            # The first try started it, and its reply was lost.
            if refusal.reason != "WRONG_STATUS" or len(students) < 2:
                raise
        list(pool.map(compete, students, agents.values(), [contest.id] * len(agents)))
        return teacher.tournaments.get_tournament(tournament_id=contest.id).tournament


def report(contest: Tournament) -> str:
    games = sum(pairing.result != Pairing.RESULT_BYE for pairing in contest.pairings)
    rows = [f"{it.rank}. {it.name:<12}{it.points:>4g} points" for it in contest.standings]
    return "\n".join([f"After {games} games:", *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", default="127.0.0.1:50051", help="default: %(default)s")
    try:
        print(report(hold(parser.parse_args().server, AGENTS)))
    except (tidelog.Error, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
