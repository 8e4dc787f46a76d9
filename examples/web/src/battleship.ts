// Battleship's two grids. Whether a ship fits or a shot is allowed is for the server to say.

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { html } from "lit-html";
import { among, type Cell, range, same } from "./cells";
import * as pb from "./gen/tidelog/v1/battleship_pb";
import type { Table } from "./table";
import { seatName } from "./words";

type Sea = Table & { rules: pb.BattleshipRules; state: pb.BattleshipState };
const { HORIZONTAL, VERTICAL } = pb.Ship_Orientation;

// The move being put together.
let ships: pb.Ship[] = [];
let orientation = HORIZONTAL;
let targets: Cell[] = [];

export function battleship(table: Table) {
  const { state, settings } = table.game;
  if (state.case !== "battleship" || settings?.rules.case !== "battleship") return "";
  const sea = { ...table, rules: settings.rules.value, state: state.value };
  const placing = sea.state.phase === pb.BattleshipState_Phase.PLACEMENT;
  const onCell = sea.myTurn ? (cell: Cell) => (placing ? place : aim)(sea, cell) : undefined;
  const grids = sea.state.sides.map((_, seat) =>
    grid(sea, seat, (seat === sea.mySeat) === placing ? onCell : undefined),
  );
  return html`${placing && sea.myTurn ? placingControls(sea) : ""}
    ${!placing && sea.live ? firingControls(sea) : ""}
    <div class="grids ${placing ? "placing" : "firing"}">${grids}</div>`;
}

/** The server places the ships that are left out, so a partial fleet can be checked too. */
const placeFleet = (ships: pb.Ship[]) =>
  move({ case: "placeFleet", value: { ships, fillRandomly: true } });

const move = (action: MessageInitShape<typeof pb.BattleshipMoveSchema>["action"]) =>
  ({ kind: { case: "battleship", value: { action } } }) as const;

async function place(sea: Sea, bow: Cell) {
  const next = sea.rules.fleet[ships.length];
  if (!next) return;
  const tried = [...ships, create(pb.ShipSchema, { name: next.name, bow, orientation })];
  if (await sea.play(placeFleet(tried), { validateOnly: true })) ships = tried;
  sea.draw();
}

function placingControls(sea: Sea) {
  const next = sea.rules.fleet[ships.length];
  const turn = () => {
    orientation = orientation === HORIZONTAL ? VERTICAL : HORIZONTAL;
    sea.draw();
  };
  const undo = () => {
    ships.pop();
    sea.draw();
  };
  return html`<div class="controls stacked">
    <p>${next ? `Choose where your ${next.name} starts` : "All ships placed"}</p>
    <button @click=${turn}>${orientation === HORIZONTAL ? "Across →" : "Down ↓"}</button>
    <button @click=${undo} ?disabled=${!ships.length}>Undo</button>
    <button class="primary" @click=${() => sea.play(placeFleet(ships))}>
      ${!next ? "Ready" : ships.length ? "Rest at random" : "Place at random"}
    </button>
  </div>`;
}

const shotsDue = (sea: Sea) => sea.state.sides[sea.mySeat]!.shotsPerTurn;

async function aim(sea: Sea, cell: Cell) {
  if (shotsDue(sea) === 1) return fire(sea, [cell]);
  targets = among(targets, cell) ? targets.filter((t) => !same(t, cell)) : [...targets, cell];
  sea.draw();
}

async function fire(sea: Sea, cells: Cell[]) {
  const chosen = targets;
  targets = [];
  if (await sea.play(move({ case: "fire", value: { targets: cells } }))) return;
  targets = chosen; // Refused, so keep them to be mended.
  sea.draw();
}

function firingControls(sea: Sea) {
  if (shotsDue(sea) <= 1) return "";
  const ready = sea.myTurn && targets.length === shotsDue(sea);
  return html`<div class="controls">
    <p>${targets.length} of ${shotsDue(sea)} targets chosen</p>
    <button class="primary" ?disabled=${!ready} @click=${() => fire(sea, targets)}>Fire</button>
  </div>`;
}

/** One seat's waters: its ships, as far as we may see them, and the other seat's shots. */
function grid(sea: Sea, seat: number, onCell?: (cell: Cell) => unknown) {
  const { fleet, afloat } = sea.state.sides[seat]!;
  const { shots } = sea.state.sides[1 - seat]!;
  const kind = sea.event?.seat === seat ? undefined : sea.event?.kind;
  const fired = kind?.case === "battleship" ? kind.value.kind : undefined;
  const latest = fired?.case === "shotsFired" ? fired.value.shots.map((s) => s.target!) : [];
  const lines = range(sea.rules.boardSize);
  const letter = (row: number) => String.fromCharCode(65 + row);

  const square = (cell: Cell) => {
    const shot = shots.find(({ target }) => same(cell, target));
    const outcome = shot ? pb.Shot_Outcome[shot.outcome].toLowerCase() : "";
    const label = `${letter(cell.row)}${cell.column + 1} ${outcome} ${shot?.ship ?? ""}`.trim();
    return html`<button
      class="${outcome} ${among(latest, cell) ? "latest" : ""}"
      data-mark=${shot?.ship.slice(0, 2) || "×"}
      style="grid-area: ${cell.row + 2} / ${cell.column + 2}"
      title=${label}
      aria-label=${label}
      aria-pressed=${!!onCell && among(targets, cell)}
      ?disabled=${!onCell}
      @click=${() => onCell?.(cell)}
    ></button>`;
  };
  const hull = ({ name, bow, orientation }: pb.Ship) => {
    const length = sea.rules.fleet.find((ship) => ship.name === name)!.length;
    const span = orientation === VERTICAL ? `span ${length} / span 1` : `span 1 / span ${length}`;
    const area = `${bow!.row + 2} / ${bow!.column + 2} / ${span}`;
    return html`<div
      class="ship ${afloat.includes(name) || !fleet ? "" : "wreck"}"
      style="grid-area: ${area}"
    ></div>`;
  };

  const mine = seat === sea.mySeat;
  return html`<section class=${mine ? "mine" : "theirs"}>
    <h3>${mine ? "Your fleet" : html`<bdi>${seatName(sea.game.seats[seat]!)}</bdi>’s fleet`}</h3>
    <div class="grid" style="--size: ${lines.length}">
      ${lines.map((n) => html`<small style="grid-area: 1 / ${n + 2}">${n + 1}</small>`)}
      ${lines.map((n) => html`<small style="grid-area: ${n + 2} / 1">${letter(n)}</small>`)}
      ${lines.map((row) => lines.map((column) => square({ row, column })))}
      ${(fleet?.ships ?? (mine && sea.live ? ships : [])).map(hull)}
    </div>
    <p class="fleet">
      ${sea.rules.fleet.map(
        ({ name, length }) =>
          html`<small class=${fleet && !afloat.includes(name) ? "gone" : ""}>
            ${name} ${length}
          </small>`,
      )}
    </p>
  </section>`;
}
