// A board as boardgame.io's authors write them. Only `multiplayer` knows of tidelog.

import { Client } from "boardgame.io/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { TidelogTransport } from "tidelog/boardgame-io";
import noughts from "./games/noughts.js";

function Board({ G, ctx, moves, isActive, playerID, matchData, log }) {
  const winner = matchData[ctx.gameover?.winner]?.name;
  return (
    <section aria-label={playerID ?? "spectator"}>
      {G.cells.map((cell, at) => (
        <button key={at} disabled={!isActive} onClick={() => moves.mark(at)}>
          {cell ?? "-"}
        </button>
      ))}
      <p>{winner ? `${winner} has won` : `${ctx.currentPlayer} to move`}</p>
      <output>{log.flatMap(({ action }) => action.payload.args).filter(Number.isInteger)}</output>
    </section>
  );
}

const server = new URLSearchParams(globalThis.location.search).get("server");
const multiplayer = TidelogTransport({ server });
const App = Client({ game: noughts(), board: Board, multiplayer, debug: false });

createRoot(globalThis.document.querySelector("main")).render(
  <StrictMode>
    <App playerID="0" />
    <App playerID="1" />
    <App />
  </StrictMode>,
);
