"""Plays a level at Connect Four against OpenSpiel's MCTSBot with its solver, at equal CPU time."""

import argparse
import statistics
import time

import pyspiel

from server import serve

GAME = pyspiel.load_game("connect_four")
# A quicker move came from a proof. Both sides stop at one, so it says nothing of their allowance.
PROVED_SECONDS = 0.05


def their_move(state: pyspiel.State, simulations: int, seed: int) -> tuple[int, float, int]:
    """With the settings of OpenSpiel's own example. Also gives the time, and the simulations made."""
    bot = pyspiel.MCTSBot(GAME, pyspiel.RandomRolloutEvaluator(1, seed), 2, simulations, 1000, True, seed, False)
    began = time.process_time()
    root = bot.mcts_search(state)
    return root.best_child().action, time.process_time() - began, root.explore_count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tidelog", help="a release build")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", default="EXPERT")
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    args = parser.parse_args()
    ours, theirs, results = list[float](), list[float](), list[float]()

    def thought(times: list[float]) -> float:
        return statistics.mean([it for it in times if it > PROVED_SECONDS] or times)

    with serve(args.tidelog) as server:

        def our_move(game: str, seat: int) -> int:
            began = server.processor_seconds()
            column = server.hint(game, seat, args.level)
            ours.append(server.processor_seconds() - began)
            return column

        our_move(server.start(0), 0)
        for seed in range(args.seed, args.seed + args.games):
            game, state = server.start(seed), GAME.new_initial_state()
            # Its own limit is on the wall clock, so it gets the simulations that fit at its latest speed.
            _, seconds, simulations = their_move(state, 2000, seed)
            while not state.is_terminal():
                seat = state.current_player()
                if seat == seed % 2:
                    column = our_move(game, seat)
                else:
                    allowed = int(thought(ours) * simulations / seconds)
                    column, spent, made = their_move(state, allowed, 100 * seed + state.move_number())
                    theirs.append(spent)
                    if made >= 1000:
                        seconds, simulations = spent, made
                server.play(game, seat, column)
                state.apply_action(column)
            results.append((state.returns()[seed % 2] + 1) / 2)
            print(
                f"{sum(results)} of {len(results)} (+{results.count(1)} ={results.count(0.5)} -{results.count(0)}); "
                f"seconds a searched move: {thought(ours):.3f} against {thought(theirs or [0]):.3f}; "
                f"in all: {sum(ours):.0f} against {sum(theirs):.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
