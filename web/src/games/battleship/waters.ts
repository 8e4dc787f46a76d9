// One seat's grid: its ships, as far as they are known, and the other seat's shots. Styles are set
// as the property `.style`, since the Content-Security-Policy refuses the attribute.

import { html, nothing, type TemplateResult } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { Shot_Outcome } from "tidelog";
import { seatName } from "../../seats";
import { percent } from "../../words";
import { among, type Cell, range, same } from "../cells";
import { boardKeys } from "../keyboard";
import { cellsOf, knownShips, lastTargets, type Sea, type Ship, targetsOf } from "./sea";

/** What a grid adds while a move is put together on it. */
interface Editing {
  /** Shown in place of the grid's heading. */
  controls?: TemplateResult;
  ships?: Ship[];
  preview?: Ship;
  aimed?: Cell[];
  onClick?: (cell: Cell) => unknown;
  onPoint?: (cell?: Cell) => void;
}

const letter = (row: number) => String.fromCharCode(65 + row);

export function waters(sea: Sea, seat: number, editing?: Editing): TemplateResult {
  const { fleet, afloat } = sea.state.sides[seat]!;
  const { shots } = sea.state.sides[1 - seat]!;
  const isSunk = (name: string) => !!fleet && !afloat.includes(name);
  const ships = editing?.ships ?? knownShips(sea, seat);
  const hulls = ships.map((ship) => ({ name: ship.name, cells: cellsOf(sea, ship) }));
  const latest = lastTargets(sea, 1 - seat);
  const lesson = sea.lesson?.seat === 1 - seat ? sea.lesson : undefined;
  const odds = lesson?.odds.map(({ move, value }) => ({ target: targetsOf(move)[0], value })) ?? [];
  const lines = range(sea.rules.boardSize);

  const square = (cell: Cell) => {
    const shot = shots.find(({ target }) => same(cell, target));
    const ship = hulls.find(({ cells }) => among(cells, cell))?.name ?? shot?.ship ?? "";
    const outcome = !shot ? "" : ship && isSunk(ship) ? "sunk" : Shot_Outcome[shot.outcome];
    const chance = odds.find(({ target }) => same(cell, target))?.value;
    const better = among(targetsOf(lesson?.better), cell) ? "better" : "";
    const label = [letter(cell.row) + (cell.column + 1), outcome.toLowerCase(), ship];
    label.push(chance === undefined ? "" : `${percent(chance)} to hit`, better);
    const onClick = shot || ship ? undefined : editing?.onClick;
    const aimed = !shot && among(editing?.aimed ?? [], cell);
    return html`<button
      class="${outcome.toLowerCase()} ${among(latest, cell) ? "latest" : ""} ${better}"
      .style="grid-area: ${cell.row + 2} / ${cell.column + 2}; --heat: ${(chance ?? 0) / (odds[0]?.value || 1)}"
      data-odds=${chance === undefined || shot ? nothing : Math.round(chance * 100)}
      title=${label.filter(Boolean).join(" ")}
      data-cell="${cell.row},${cell.column}"
      data-mark=${shot?.ship && outcome === "HIT" ? shot.ship.slice(0, 2) : nothing}
      tabindex=${cell.row || cell.column ? -1 : 0}
      aria-pressed=${aimed || nothing}
      aria-disabled=${!onClick}
      @click=${() => onClick?.(cell)}
      @pointerenter=${() => editing?.onPoint?.(cell)}
      @focus=${() => editing?.onPoint?.(cell)}
    ></button>`;
  };

  const hull = (ship: Ship, preview = false) => {
    const cells = cellsOf(sea, ship);
    const inside = cells.filter(({ row, column }) => row in lines && column in lines);
    const [bow, stern] = [inside[0]!, inside.at(-1)!];
    const area = `${bow.row + 2} / ${bow.column + 2} / ${stern.row + 3} / ${stern.column + 3}`;
    const cut = inside.length < cells.length;
    const style = { ship: !preview, wreck: isSunk(ship.name), preview, cut };
    return html`<div class=${classMap(style)} .style="grid-area: ${area}"></div>`;
  };

  const mine = seat === sea.mySeat;
  const heading = mine ? "Your fleet" : `${seatName(sea.game, seat)}’s fleet`;
  return html`<section class="waters ${mine ? "mine" : "theirs"}">
    ${editing?.controls ?? html`<h3>${heading}</h3>`}
    <div
      class="grid ${sea.pending ? "pending" : ""}"
      .style="--size: ${lines.length}"
      role="group"
      aria-label=${heading}
      @keydown=${boardKeys}
      @pointerleave=${() => editing?.onPoint?.()}
    >
      ${lines.map((n) => html`<small .style="grid-area: 1 / ${n + 2}">${n + 1}</small>`)}
      ${lines.map((n) => html`<small .style="grid-area: ${n + 2} / 1">${letter(n)}</small>`)}
      ${lines.map((row) => lines.map((column) => square({ row, column })))}
      ${ships.map((ship) => hull(ship))} ${editing?.preview && hull(editing.preview, true)}
    </div>
    <p class="fleet">
      ${sea.rules.fleet.map(
        ({ name, length }) =>
          html`<small class=${isSunk(name) ? "gone" : ""}>${name} ${length}</small>`,
      )}
    </p>
  </section>`;
}
