// Turns of several moves: undo, events from the client, dice, plugins, the order of keys and several winners.

import { INVALID_MOVE } from "boardgame.io/core";
import { hook, setup } from "./callbacks.js";

const CROPS = ["wheat", "oats", "barley"];

const cheers = {
  name: "cheers",
  setup: () => ({ count: 0 }),
  action: ({ count }) => ({ count: count + 1 }),
};

export default () => ({
  name: "harvest",
  minPlayers: 2,
  maxPlayers: 3,
  plugins: [cheers],
  setup: setup(({ ctx }) => ({ fields: {}, barns: ctx.playOrder.map(() => 0), fences: 0 })),
  moves: {
    sow: hook(({ G, log }, crop) => {
      if (!CROPS.includes(crop) || crop in G.fields) return INVALID_MOVE;
      G.fields[crop] = crop.length;
      log.setMetadata(`${crop} is sown`);
    }),
    // The field that was sown first.
    reap: hook(({ G, playerID, random }) => {
      const [weather, [crop]] = [random.D6(), Object.keys(G.fields)];
      if (!crop) return INVALID_MOVE;
      G.barns[playerID] += G.fields[crop] + weather;
      delete G.fields[crop];
    }),
    fence: {
      move: hook(({ G }) => void G.fences++),
      undoable: hook(({ G }) => G.fences % 2 === 1),
    },
  },
  turn: {
    maxMoves: 3,
    stages: { resting: { moves: { wake: hook(({ events }) => events.endStage()) } } },
  },
  endIf: hook(
    ({ G, ctx }) =>
      ctx.turn > 8 && { winner: ctx.playOrder.filter((id) => G.barns[id] >= G.barns[0]) },
  ),
  ai: {
    enumerate: (G, ctx) =>
      ctx.activePlayers
        ? [{ move: "wake" }]
        : [
            ...CROPS.map((crop) => ({ move: "sow", args: [crop] })),
            { move: "reap" },
            { event: "endTurn" },
          ],
  },
});
