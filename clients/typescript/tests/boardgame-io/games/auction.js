// Sealed bids: phases, stages, activePlayers, playerView, redact, setupData, a shuffle and scores.

import { INVALID_MOVE, PlayerView } from "boardgame.io/core";
import { hook, setup } from "./callbacks.js";

const bid = hook(({ G, playerID }, coins) => {
  if (!Number.isInteger(coins) || coins < 0 || coins > G.players[playerID].coins) {
    return INVALID_MOVE;
  }
  G.players[playerID].bid = coins;
});

const settle = hook(({ G }) => {
  const bids = Object.values(G.players).map((player) => player.bid);
  G.buyer = `${bids.indexOf(Math.max(...bids))}`;
  G.players[G.buyer].coins -= Math.max(...bids);
  for (const player of Object.values(G.players)) player.bid = null;
});

export default () => ({
  name: "auction",
  minPlayers: 2,
  maxPlayers: 4,
  events: { endGame: false, setActivePlayers: false, setPhase: false, endPhase: false },
  validateSetupData: (data) => (data?.coins < 1 ? "everyone needs a coin" : undefined),
  setup: setup(({ ctx, random }, data) => ({
    secret: { lots: random.Shuffle([1, 2, 3, 4, 5, 6, 7, 8]) },
    players: Object.fromEntries(
      ctx.playOrder.map((id) => [id, { coins: data?.coins ?? 5, bid: null }]),
    ),
    points: ctx.playOrder.map(() => 0),
    sold: 0,
  })),
  playerView: PlayerView.STRIP_SECRETS,
  phases: {
    bidding: {
      start: true,
      next: "choosing",
      onBegin: hook(({ G }) => void (G.lot = G.secret.lots.pop() ?? 0)),
      onEnd: settle,
      endIf: hook(({ G }) => Object.values(G.players).every((player) => player.bid !== null)),
      turn: {
        activePlayers: { all: "sealing", minMoves: 1, maxMoves: 1 },
        stages: { sealing: { moves: { bid: { move: bid, redact: true } } } },
      },
    },
    choosing: {
      next: "bidding",
      turn: {
        order: { first: hook(({ G }) => Number(G.buyer)), next: () => undefined },
        activePlayers: { currentPlayer: "keeping", others: "waiting" },
        stages: {
          waiting: { moves: {} },
          keeping: {
            moves: {
              keep: {
                client: false,
                move: hook(({ G, playerID, events }, asCoins) => {
                  if (asCoins) G.players[playerID].coins += G.lot;
                  else G.points[playerID] += G.lot;
                  G.sold++;
                  events.endPhase();
                }),
              },
            },
          },
        },
      },
    },
  },
  endIf: hook(({ G }) => G.sold === 4 && { scores: { ...G.points } }),
  ai: {
    enumerate: (G, ctx, playerID) =>
      ctx.phase === "choosing"
        ? [false, true].map((asCoins) => ({ move: "keep", args: [asCoins] }))
        : [0, 1, 2, G.players[playerID].coins + 1].map((coins) => ({ move: "bid", args: [coins] })),
  },
});
