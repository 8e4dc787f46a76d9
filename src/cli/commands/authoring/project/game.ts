// Take one, two or three stones from a pile. Whoever takes the last one wins.
import type { Game } from "tidelog/rules";

/** Plain JSON. All that changes lives in it. */
export interface State {
  seats: number;
  stones: number;
  turn: number;
}

/** How many stones are taken. */
export type Move = number;

const game: Game<State, Move> = {
  name: "GAME-NAME",
  // The fewest seats and the most. Seats count from 0.
  seats: [2, 4],
  // Everyone may see the whole state. A game with secrets has `view` in place of this.
  open: true,

  // Chance comes only from `random`, so that every game can be played again.
  setup: ({ seats, first, random }) => ({ seats, stones: 15 + random.int(8), turn: first }),

  // Who may move now. Nobody, once the game is over.
  toMove: (state) => (state.stones > 0 ? [state.turn] : []),

  // Every legal move. tidelog refuses all others, and its bots choose among these.
  moves: (state) => [1, 2, 3].filter((count) => count <= state.stones),

  // Changes the state. In what it says, {0} stands for the name of seat 0.
  play(state, seat, count, random, say) {
    state.stones -= count;
    if (state.stones > 0) state.turn = (seat + 1) % state.seats;
    say(`{${seat}} takes ${count}.`);
  },

  // A whole number for each seat. At the end, the highest wins.
  scores: ({ seats, stones, turn }) =>
    Array.from({ length: seats }, (_, seat) => (stones === 0 && seat === turn ? 1 : 0)),

  // The position as text. Add `svg` for a picture.
  draw: (state) => `${"o ".repeat(state.stones)}\n${state.stones} left`,
};

export default game;
