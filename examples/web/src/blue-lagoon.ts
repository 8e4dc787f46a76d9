// Blue Lagoon's map and score sheet. The position lists the legal cells; this only lights them up.

import { html, nothing, svg } from "lit-html";
import { among, type Cell, range, same } from "./cells";
import * as pb from "./gen/tidelog/v1/blue_lagoon_pb";
import type { Table } from "./table";

type Lagoon = Table & { map: pb.LagoonMap; state: pb.BlueLagoonState };
const { SETTLER, VILLAGE } = pb.Piece;

const ICONS = ["", "🥥", "🎋", "💧", "💎", "🗿"]; // by `Item`
const PARTS = ["islands", "links", "majorities", "resources", "statuettes"] as const;
const HEXAGON = "0,-23 20,-11.5 20,11.5 0,23 -20,11.5 -20,-11.5";
const HUT = "M0-16 16-2H12V13H-12V-2H-16Z";
const [WIDE, HIGH] = [40, 34.5];

let chosen = SETTLER;

export function blueLagoon(table: Table) {
  const { state, settings } = table.game;
  if (state.case !== "blueLagoon" || settings?.rules.case !== "blueLagoon") return "";
  const map = settings.rules.value.board.value as pb.LagoonMap; // A game always reports a map.
  const lagoon = { ...table, map, state: state.value };
  const offered = [SETTLER, VILLAGE].filter((piece) => legal(lagoon, piece).length);
  const piece = offered.includes(chosen) ? chosen : (offered[0] ?? SETTLER);
  const cells = range(map.rows).flatMap((row) =>
    range(row % 2 ? map.rows : map.rows - 1).map((column) => ({ row, column })),
  );
  return html`<div class="lagoon">
    <svg viewBox="-22 -25 ${map.rows * WIDE + 4} ${(map.rows - 1) * HIGH + 50}">
      ${cells.map((cell) => hexagon(lagoon, cell, piece))} ${map.islands.map((i) => worth(map, i))}
    </svg>
    <aside>
      <div class="controls">
        <p>${lagoon.state.phase === pb.LagoonPhase.SETTLEMENT ? "Settlement" : "Exploration"}</p>
        ${!lagoon.live ? "" : [SETTLER, VILLAGE].map((p) => pieceButton(lagoon, p, piece))}
      </div>
      ${scoreSheet(lagoon)}
      <small>Brown tags show each island’s points.</small>
    </aside>
  </div>`;
}

const legal = ({ myTurn, state }: Lagoon, piece: pb.Piece) =>
  !myTurn ? [] : piece === VILLAGE ? state.villageTargets : state.settlerTargets;

const centre = ({ row, column }: Cell) =>
  `translate(${(column + (row % 2 ? 0 : 0.5)) * WIDE} ${row * HIGH})`;

function hexagon(lagoon: Lagoon, cell: Cell, piece: pb.Piece) {
  const { map, state, event } = lagoon;
  const land = map.islands.some(({ cells }) => among(cells, cell));
  const item = state.items.find((placed) => same(cell, placed.cell))?.item;
  const settler = state.tribes.findIndex(({ settlers }) => among(settlers, cell));
  const village = state.tribes.findIndex(({ villages }) => among(villages, cell));
  const owner = Math.max(settler, village);
  const last = event?.kind.case === "blueLagoon" ? event.kind.value.kind : undefined;
  const latest = last?.case === "piecePlaced" && same(cell, last.value.cell);
  const lit = among(legal(lagoon, piece), cell);
  // An unlit cell is sent too, so that the server can say what is wrong with it.
  const put = () => {
    if (lit) chosen = SETTLER;
    return lagoon.play({ kind: { case: "blueLagoon", value: { piece, cell } } });
  };
  return svg`<g
    class="${land ? "land" : "water"} ${lit ? "legal" : ""}" transform=${centre(cell)}
    role="button" aria-label="${cell.row},${cell.column}" tabindex=${lit ? 0 : nothing}
    @click=${lagoon.live ? put : nothing}
    @keydown=${(key: KeyboardEvent) => key.key === "Enter" && put()}>
    <polygon points=${HEXAGON} />
    ${among(map.stoneCircles, cell) ? svg`<circle class="stones" r="15" />` : ""}
    ${lit ? svg`<polygon class="light" points=${HEXAGON} transform="scale(.82)" />` : ""}
    ${item ? svg`<text class="item">${ICONS[item]}</text>` : ""}
    ${
      owner < 0
        ? ""
        : svg`<g class="piece seat${owner} ${latest ? "latest" : ""}">
      ${village < 0 ? svg`<circle r="13" />` : svg`<path d=${HUT} />`}<text>${owner + 1}</text>
    </g>`
    }
  </g>`;
}

/** An island's points, written on a cell near its middle where no item can lie. */
function worth(map: pb.LagoonMap, { cells, points }: pb.LagoonMap_Island) {
  const spread = (from: Cell) =>
    cells.reduce((sum, to) => sum + Math.hypot(to.row - from.row, to.column - from.column), 0);
  const inward = cells.toSorted((a, b) => spread(a) - spread(b));
  const cell = inward.find((cell) => !among(map.stoneCircles, cell)) ?? inward[0]!;
  return svg`<g class="worth" transform="${centre(cell)} translate(0 -21)">
    <rect x="-12" y="-8" width="24" height="16" rx="8" /><text>${points}</text>
  </g>`;
}

function pieceButton(lagoon: Lagoon, piece: pb.Piece, current: pb.Piece) {
  const choose = () => {
    chosen = piece;
    lagoon.draw();
  };
  const disabled = !legal(lagoon, piece).length;
  return html`<button aria-pressed=${piece === current} ?disabled=${disabled} @click=${choose}>
    ${piece === VILLAGE ? "Village" : "Settler"}
  </button>`;
}

function scoreSheet({ game, state }: Lagoon) {
  const scores = game.scores.map(({ detail }) => detail.value as pb.BlueLagoonScore);
  const parts = scores.map(({ current, phases }) => current ?? phases.at(-1));
  const row = (name: string, values: unknown[], style = "") =>
    html`<tr class=${style}>
      <th>${name}</th>
      ${values.map((value) => html`<td>${value}</td>`)}
    </tr>`;
  const badges = state.tribes.map((_, seat) => html`<i class="seat${seat}">${seat + 1}</i>`);
  const sums = parts.map((score) => PARTS.reduce((sum, part) => sum + (score?.[part] ?? 0), 0));
  const held = state.tribes.map(({ items }) => items.toSorted().map((item) => ICONS[item]));
  return html`<table class="card">
    ${row("", badges)}
    ${row(
      "settlers left",
      state.tribes.map((tribe) => tribe.settlersLeft),
    )}
    ${row(
      "villages left",
      state.tribes.map((tribe) => tribe.villagesLeft),
    )}
    ${row("items", held)} ${row(scores[0]?.current ? "if scored now" : "this phase", sums, "sum")}
    ${PARTS.map((part) =>
      row(
        part,
        parts.map((score) => score?.[part]),
      ),
    )}
  </table>`;
}
