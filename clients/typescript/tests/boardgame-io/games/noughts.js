// Noughts and crosses: INVALID_MOVE, a winner or a draw, and an `enumerate` that lists taken cells too.

import { INVALID_MOVE } from "boardgame.io/core";
import { hook } from "./callbacks.js";

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

export default () => ({
  name: "Noughts_Crosses",
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  events: { endGame: false, setActivePlayers: false },
  moves: {
    mark: hook(({ G, playerID }, cell) => {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
    }),
  },
  endIf: hook(({ G }) => {
    const owns = (player) => LINES.some((line) => [...line].every((at) => G.cells[at] === player));
    const winner = ["0", "1"].find(owns);
    if (winner) return { winner };
    if (!G.cells.includes(null)) return { draw: true };
  }),
  ai: { enumerate: (G) => G.cells.map((_, cell) => ({ move: "mark", args: [cell] })) },
});
