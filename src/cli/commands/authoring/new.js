// Take one, two or three stones from a pile. Whoever takes the last one wins.
// tidelog.d.ts, beside this file, explains every part and lets an editor check yours.

/** @type {import("./tidelog").Game<{ seats: number, stones: number, turn: number }, number>} */
export default {
  name: "GAME-NAME",
  // The fewest seats and the most. Seats count from 0.
  seats: [2, 4],
  // Everyone may see the whole state. A game with secrets has `view` in place of this.
  open: true,

  // The first state. It is plain JSON, and all that changes lives in it.
  // Chance comes only from `random`, so that every game can be played again.
  setup: ({ seats, first, random }) => ({ seats, stones: 15 + random.int(8), turn: first }),

  // Who may move now. Nobody, once the game is over.
  toMove: (state) => (state.stones > 0 ? [state.turn] : []),

  // Every legal move. tidelog refuses all others, and its bots choose among these.
  moves: (state) => [1, 2, 3].filter((count) => count <= state.stones),

  // Changes the state. What it returns is announced to everyone.
  play(state, seat, count) {
    state.stones -= count;
    if (state.stones > 0) state.turn = (seat + 1) % state.seats;
    return { left: state.stones };
  },

  // A whole number for each seat. At the end, the highest wins.
  scores: ({ seats, stones, turn }) =>
    Array.from({ length: seats }, (_, seat) => (stones === 0 && seat === turn ? 1 : 0)),

  // The position as text. Add `svg` for a picture.
  draw: (state) => `${"o ".repeat(state.stones)}\n${state.stones} left`,
};
