// Placing the fleet, a ship at a time. The server gets them all in one move, so no click waits for it.

import { html } from "lit-html";
import { complain, redraw } from "../../screen";
import { play } from "../../table/moves";
import { counted } from "../../words";
import { among, type Cell, same } from "../cells";
import type { Board } from "../kind";
import { cellsOf, HORIZONTAL, type Sea, type Ship, VERTICAL } from "./sea";
import { waters } from "./waters";

let orientation = HORIZONTAL;
/** The cell under the pointer, or with the keyboard's focus. */
let pointed: Cell | undefined;

/** The ships placed so far are in storage, so that a reload and every other tab has them too. */
const draft = ({ game, mySeat }: Sea) => `fleet ${game.id} ${mySeat}`;
const placed = (sea: Sea) => JSON.parse(localStorage.getItem(draft(sea)) ?? "[]") as Ship[];
addEventListener("storage", () => redraw());

export const forgetDraft = (sea: Sea): void => localStorage.removeItem(draft(sea));

function keep(sea: Sea, ships: Ship[]): void {
  localStorage.setItem(draft(sea), JSON.stringify(ships));
  complain();
}

function obstacle(sea: Sea, ships: Ship[], ship: Ship): string | undefined {
  const cells = cellsOf(sea, ship);
  const isOff = cells.some(({ row, column }) => Math.max(row, column) >= sea.rules.boardSize);
  if (isOff) return "run off the grid";
  const other = ships.find((it) => cellsOf(sea, it).some((cell) => among(cells, cell)));
  return other && `cross the ${other.name}`;
}

export function placing(sea: Sea): Omit<Board, "scores"> {
  const isDone = !!sea.state.sides[sea.mySeat]!.fleet;
  const ships = placed(sea);
  const next = sea.myTurn ? sea.rules.fleet[ships.length] : undefined;
  const shipAt = (bow: Cell): Ship => ({ name: next!.name, bow, orientation });

  const place = (bow: Cell) => {
    const why = obstacle(sea, ships, shipAt(bow));
    if (why) return complain(new Error(`The ${next!.name} would ${why} there.`));
    if (same(bow, pointed)) pointed = undefined;
    keep(sea, [...ships, shipAt(bow)]);
  };
  const send = () => {
    const action = { case: "placeFleet", value: { ships, fillRandomly: true } } as const;
    return play(sea, { kind: { case: "battleship", value: { action } } });
  };
  const point = (cell?: Cell) => {
    pointed = cell;
    redraw();
  };
  const turn = () => {
    orientation = orientation === HORIZONTAL ? VERTICAL : HORIZONTAL;
    redraw();
  };
  const undo = () => keep(sea, ships.slice(0, -1));

  const controls = html`<div class="controls wraps">
    <button class="repeats" ?disabled=${!next} @click=${turn}>
      ${orientation === HORIZONTAL ? "Across →" : "Down ↓"}
    </button>
    <button class="repeats" ?disabled=${!sea.myTurn || !ships.length} @click=${undo}>Undo</button>
    <button class="primary" ?disabled=${!sea.myTurn} @click=${send}>
      ${!next ? "Ready" : ships.length ? "Rest at random" : "Place at random"}
    </button>
  </div>`;
  const end = orientation === HORIZONTAL ? "left" : "top";
  return {
    prompt: next
      ? `Place your ${next.name}, ${counted(next.length, "cell")} long: choose its ${end} end.`
      : sea.myTurn
        ? "All ships are placed. Press Ready."
        : "The battle starts when both fleets are placed.",
    main: waters(sea, sea.mySeat, {
      controls,
      ships: isDone ? undefined : ships,
      preview: next && pointed && shipAt(pointed),
      onClick: next && place,
      onPoint: point,
    }),
  };
}
