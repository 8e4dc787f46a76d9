// The map of hexagons.

import { html, svg, type TemplateResult } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import * as pb from "tidelog";
import { seatName } from "../../seats";
import { among, type Cell, range, same } from "../cells";
import { boardKeys } from "../keyboard";
import { ITEMS, piece, stoneCircle, tag } from "./art";
import { isDoomed, type Lagoon, lastPlaced, legalCells } from "./lagoon";

const { SETTLER, VILLAGE } = pb.Piece;
const HEXAGON = "0,-23 20,-11.5 20,11.5 0,23 -20,11.5 -20,-11.5";
const [WIDE, HIGH, RADIUS] = [40, 34.5, 23];

const x = ({ row, column }: Cell) => (column + (row % 2 ? 0 : 0.5)) * WIDE;
const y = ({ row }: Cell) => row * HIGH;

export function map(
  lagoon: Lagoon,
  held: pb.Piece,
  put: (cell: Cell) => unknown,
  sent?: { piece: pb.Piece; cell: Cell },
): TemplateResult {
  const { rows, islands, stoneCircles } = lagoon.map;
  const { tribes, items } = lagoon.state;
  const latest = lastPlaced(lagoon);
  const advised = lagoon.lesson?.better?.kind.value as pb.BlueLagoonMove | undefined;

  const hexagon = (cell: Cell) => {
    const land = islands.some(({ cells }) => among(cells, cell));
    const stones = among(stoneCircles, cell);
    const lying = items.find((placed) => same(cell, placed.cell))?.item;
    const item = ITEMS.find(({ item }) => item === lying);
    const owner = tribes.findIndex((it) => among(it.settlers, cell) || among(it.villages, cell));
    const isFree = owner < 0;
    const kind = !isFree && among(tribes[owner]!.villages, cell) ? VILLAGE : SETTLER;
    const legal = among(legalCells(lagoon, held), cell);
    const pending = isFree && same(cell, sent?.cell);
    const risky = legal && held === VILLAGE && isDoomed(lagoon, cell);
    const better = same(cell, advised?.cell);
    const label = [
      `${cell.row},${cell.column}`,
      stones ? "stone circle" : land ? "land" : "sea",
      item?.name,
      !isFree && `${pb.Piece[kind].toLowerCase()} of ${seatName(lagoon.game, owner)}`,
      legal && "you may play here",
      better && "the better move",
    ];
    const style = {
      land,
      sea: !land,
      shaded: cell.column % 2 === 1,
      legal,
      risky,
      pending,
      better,
      latest: !isFree && among(latest, cell),
    };
    return svg`<g class=${classMap(style)} transform="translate(${x(cell)} ${y(cell)})"
      role="button" data-cell="${cell.row},${cell.column}" tabindex=${cell.row || cell.column ? -1 : 0}
      @click=${() => lagoon.myTurn && isFree && put(cell)}>
      <title>${label.filter(Boolean).join(", ")}</title>
      <polygon class="ground" points=${HEXAGON} />
      <polygon class="light" points=${HEXAGON} transform="scale(.84)" />
      ${stones ? stoneCircle : ""} ${item?.art}
      ${!isFree ? piece(kind, owner) : pending ? piece(sent!.piece, lagoon.mySeat) : ""}
      ${better && isFree ? piece(advised!.piece, lagoon.lesson!.seat) : ""}
    </g>`;
  };

  const cells = range(rows).flatMap((row) =>
    range(row % 2 ? rows : rows - 1).map((column) => ({ row, column })),
  );
  const box = `-44 -46 ${rows * WIDE + 36} ${(rows - 1) * HIGH + 79}`;
  return html`<svg class="map" viewBox=${box} role="group" aria-label="Map" @keydown=${boardKeys}>
    ${cells.map(hexagon)} ${islands.map(worth)} ${rulers(rows)}
  </svg>`;
}

/** A column's number stands over its cell in the top row. The last has none there. */
function rulers(rows: number): TemplateResult {
  const [top, left] = [-35, -33];
  return svg`<g class="rulers" aria-hidden="true">
    <g class="rows">${range(rows).map((n) => svg`<text x=${left} y=${n * HIGH}>${n}</text>`)}</g>
    <g class="columns">${range(rows).map((n) => svg`<text x=${x({ row: 0, column: n })} y=${top}>${n}</text>`)}</g>
  </g>`;
}

/** An island's points, near its middle and on a corner between cells, where no piece reaches. */
function worth({ cells, points }: pb.LagoonMap_Island): TemplateResult {
  const corners = cells.map((cell) => ({ x: x(cell), y: y(cell) + RADIUS }));
  const spread = (corner: { x: number; y: number }) =>
    cells.reduce((sum, cell) => sum + Math.hypot(x(cell) - corner.x, y(cell) - corner.y), 0);
  const middle = corners.reduce((best, corner) => (spread(corner) < spread(best) ? corner : best));
  return svg`<g transform="translate(${middle.x} ${middle.y})">${tag(points)}</g>`;
}
