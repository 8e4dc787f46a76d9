// Blue Lagoon. The position lists the legal cells, and the page only lights them up.

import { html, type TemplateResult } from "lit-html";
import { LagoonPhase, Piece } from "tidelog";
import { redraw } from "../../screen";
import { play } from "../../table/moves";
import { SIGNED } from "../../words";
import { among, type Cell } from "../cells";
import type { Board, Kind, Table } from "../kind";
import { facts, help, legend } from "./help";
import { isDoomed, type Lagoon, lagoonOf, legalCells } from "./lagoon";
import { map } from "./map";
import { halfTime, skipped, tieBreak } from "./notices";
import { scoreSheet, supplies, totals } from "./scores";
import "./style.css";

const { SETTLER, VILLAGE } = Piece;
const WARNING =
  "A village on a stone circle is removed at half time, so you cannot start from it in the second phase. Build it there anyway?";

export const blueLagoon: Kind = {
  name: "blue-lagoon",
  title: "Blue Lagoon",
  blurb: "Settle islands and gather their riches.",
  icon: html`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" fill="#0e8f94" />
    <path d="M20 6l12 7v14l-12 7-12-7V13z" fill="#f3dfa6" />
    <path d="M20 12l8 8h-2.5v6h-11v-6H12z" fill="#c2410c" />
  </svg>`,
  seats: [2, 4],
  bots: ["casual", "strong", "expert", "random"],
  options: {},
  facts,
  tieBreak,
  board,
  help,
  values: { words: (lead) => `lead ${SIGNED.format(lead)}`, caption: "Expected lead, in points" },
};

let chosen = SETTLER;
let sent: { piece: Piece; cell: Cell } | undefined;

function board(table: Table): Board {
  const lagoon = lagoonOf(table);
  const offered = [SETTLER, VILLAGE].filter((piece) => legalCells(lagoon, piece).length);
  const piece = offered.includes(chosen) ? chosen : (offered[0] ?? SETTLER);
  // An unlit cell is sent too, so that the server can say what is wrong with it.
  const put = async (cell: Cell) => {
    const isRisky = piece === VILLAGE && isDoomed(lagoon, cell);
    if (isRisky && among(legalCells(lagoon, piece), cell) && !confirm(WARNING)) return;
    sent = { piece, cell };
    if (await play(lagoon, { kind: { case: "blueLagoon", value: sent } })) choose(SETTLER);
  };
  const phase = lagoon.state.phase === LagoonPhase.SETTLEMENT ? "2: Settlement" : "1: Exploration";
  return {
    prompt: prompt(lagoon, piece),
    scores: totals(lagoon),
    main: html`${halfTime(lagoon)}
      <div class="controls">
        <h3>Phase ${phase}</h3>
        ${lagoon.playing ? [SETTLER, VILLAGE].map((it) => pieceButton(lagoon, it, piece)) : ""}
      </div>
      ${map(lagoon, piece, put, lagoon.pending ? sent : undefined)} ${skipped(lagoon)} ${legend}`,
    side: html`${scoreSheet(lagoon)} ${supplies(lagoon)}`,
  };
}

function choose(piece: Piece): void {
  chosen = piece;
  redraw();
}

const pieceButton = (lagoon: Lagoon, piece: Piece, current: Piece): TemplateResult =>
  html`<button
    aria-pressed=${piece === current}
    ?disabled=${!legalCells(lagoon, piece).length}
    @click=${() => choose(piece)}
  >
    ${piece === VILLAGE ? "Village" : "Settler"}
  </button>`;

function prompt(lagoon: Lagoon, piece: Piece): string {
  const { myTurn, mySeat, state, keepsVillages } = lagoon;
  if (!myTurn) return "Score the most points: reach islands, link them and collect items.";
  const tribe = state.tribes[mySeat]!;
  const isExploring = state.phase === LagoonPhase.EXPLORATION;
  if (piece === VILLAGE) {
    return isExploring && keepsVillages
      ? "Build on a lit cell. On a stone circle, a village is lost at half time."
      : "Build a village on a lit cell.";
  }
  if (!isExploring && keepsVillages) return "Place a settler on a lit cell, next to your pieces.";
  // A bot answers at once, so its rival would never read the goal between turns.
  if (!tribe.settlers.length)
    return "Most points wins. Place a settler on any water, best beside an island.";
  const needsVillage = keepsVillages && tribe.villages.every((cell) => isDoomed(lagoon, cell));
  return needsVillage && state.villageTargets.length
    ? "Place a settler, or build a village: you need one to play phase 2."
    : "Place a piece on a lit cell. Landing on an item collects it.";
}
