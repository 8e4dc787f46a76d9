// Math.random, a result of its own form, and no `ai`.

import { hook } from "./callbacks.js";

export const options = { seats: [1, 3], result: ({ champion }) => ({ winner: champion }) };

export default () => ({
  name: "lottery",
  disableUndo: true,
  setup: () => ({ tickets: [Math.random()] }),
  moves: {
    buy: hook(({ G, playerID, events }) => {
      G.tickets.push(Math.random());
      if (G.tickets.length > 3) events.endGame({ champion: playerID });
      else events.endTurn();
    }),
  },
});
