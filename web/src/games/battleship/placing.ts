// Placing the fleet, a ship at a time. The server checks each one, and gets them all in one move.

import { create } from "@bufbuild/protobuf";
import { html } from "lit-html";
import { type Ship, ShipSchema } from "../../gen/tidelog/v1/battleship_pb";
import { redraw } from "../../screen";
import { check, play } from "../../table/moves";
import { counted } from "../../words";
import { type Cell, same } from "../cells";
import type { Board } from "../kind";
import { HORIZONTAL, move, type Sea, VERTICAL } from "./sea";
import { waters } from "./waters";

let orientation = HORIZONTAL;
/** The cell under the pointer, or with the keyboard's focus. */
let pointed: Cell | undefined;

/** The ships placed so far are kept in storage, so that they outlast a reload. */
const draft = ({ game, mySeat }: Sea) => `fleet ${game.id} ${mySeat}`;
const placed = (sea: Sea) => JSON.parse(sessionStorage.getItem(draft(sea)) ?? "[]") as Ship[];

function keep(sea: Sea, ships: Ship[]): void {
  sessionStorage.setItem(draft(sea), JSON.stringify(ships));
  redraw();
}

/** The server places the ships that are left out, so a partial fleet can be checked too. */
const placeFleet = (ships: Ship[]) =>
  move({ case: "placeFleet", value: { ships, fillRandomly: true } });

export function placing(sea: Sea): Omit<Board, "scores"> {
  const isDone = !!sea.state.sides[sea.mySeat]!.fleet;
  const ships = placed(sea);
  const next = sea.myTurn ? sea.rules.fleet[ships.length] : undefined;
  const shipAt = (bow: Cell) => create(ShipSchema, { name: next!.name, bow, orientation });

  const place = async (bow: Cell) => {
    const tried = [...ships, shipAt(bow)];
    if (!(await check(sea, placeFleet(tried)))) return;
    if (same(bow, pointed)) pointed = undefined;
    keep(sea, tried);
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

  const controls = html`<div class="controls">
    <button class="repeats" ?disabled=${!next} @click=${turn}>
      ${orientation === HORIZONTAL ? "Across →" : "Down ↓"}
    </button>
    <button class="repeats" ?disabled=${!sea.myTurn || !ships.length} @click=${undo}>Undo</button>
    <button class="primary" ?disabled=${!sea.myTurn} @click=${() => play(sea, placeFleet(ships))}>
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
