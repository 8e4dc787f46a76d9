"""Holds the reviews of Connect Four endings against an exact solver."""

import argparse
import random
from collections import Counter
from functools import cache

from server import serve

# The discs of the seat to move and all discs, with seven bits for each column.
Board = tuple[int, int]
COLUMNS = (3, 2, 4, 1, 5, 0, 6)
# How often a player in an ending does not look for a win or a loss in one.
CARELESS = 0.1


def legal(board: Board) -> list[int]:
    return [column for column in COLUMNS if not board[1] >> (7 * column + 5) & 1]


def after(board: Board, column: int) -> Board:
    own, discs = board
    return own ^ discs, discs | discs + (1 << 7 * column)


def is_lost(board: Board) -> bool:
    rival = board[0] ^ board[1]
    return any((pairs := rival & rival >> step) & pairs >> 2 * step for step in (1, 6, 7, 8))


def wins(board: Board) -> list[int]:
    return [column for column in legal(board) if is_lost(after(board, column))]


@cache
def reaches(board: Board, value: int) -> bool:
    """Whether the seat to move gets at least this value, where 0 is a draw and 1 a win."""
    if not legal(board):
        return value == 0
    return bool(wins(board)) or any(not reaches(after(board, column), 1 - value) for column in legal(board))


def worth(board: Board, column: int) -> int:
    board = after(board, column)
    return 1 if is_lost(board) or not reaches(board, 0) else -1 if reaches(board, 1) else 0


def random_game(chance: random.Random, opening: int) -> list[int]:
    board, moves = (0, 0), list[int]()
    while legal(board) and not is_lost(board):
        safe = [column for column in legal(board) if not wins(after(board, column))]
        is_careless = len(moves) >= opening and chance.random() < CARELESS
        moves.append(chance.choice(legal(board) if is_careless else wins(board) or safe or legal(board)))
        board = after(board, moves[-1])
    return moves if len(moves) > opening else random_game(chance, opening)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tidelog", help="a release build")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--empty", type=int, default=18, help="the free cells where an ending starts")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, opening, counts = random.Random(args.seed), 42 - args.empty, Counter[tuple[str, bool]]()
    with serve(args.tidelog) as server:
        for _ in range(args.games):
            moves, board, loses = random_game(chance, opening), (0, 0), list[bool]()
            game = server.start(0, moves[:opening])
            for at, column in enumerate(moves):
                if at >= opening:
                    server.play(game, at % 2, column)
                    loses.append(worth(board, column) < max(worth(board, it) for it in legal(board)))
                board = after(board, column)
            counts.update(zip(server.verdicts(game), loses, strict=True))
            reaches.cache_clear()
        print(f"{counts.total()} moves in {args.games} endings, {server.processor_seconds():.0f} s of reviews")
    print(f"{'VERDICT':12}{'LOSES VALUE':>12}{'KEEPS IT':>10}")
    for verdict in ("GOOD", "INACCURACY", "MISTAKE", "BLUNDER", "UNCERTAIN"):
        print(f"{verdict:12}{counts[verdict, True]:12}{counts[verdict, False]:10}")


if __name__ == "__main__":
    main()
