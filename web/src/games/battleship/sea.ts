// A table at which Battleship is played, and what can be read off its position.

import * as pb from "tidelog";
import { among, type Cell, range, same } from "../cells";
import type { Table } from "../kind";

export type Sea = Table & { rules: pb.BattleshipRules; state: pb.BattleshipState };

export const { HORIZONTAL, VERTICAL } = pb.Ship_Orientation;

export const seaOf = (table: Table): Sea => ({
  ...table,
  rules: table.game.settings!.rules.value as pb.BattleshipRules,
  state: table.game.state.value as pb.BattleshipState,
});

/** A `Ship`, as the server sends it or as the page makes it. */
export interface Ship {
  name: string;
  bow?: Cell;
  orientation: pb.Ship_Orientation;
}

export const lengthOf = ({ rules }: Sea, name: string): number =>
  rules.fleet.find((ship) => ship.name === name)!.length;

const along = ({ row, column }: Cell, way: pb.Ship_Orientation, cells: number): Cell =>
  way === VERTICAL ? { row: row + cells, column } : { row, column: column + cells };

export const cellsOf = (sea: Sea, { name, bow, orientation }: Ship): Cell[] =>
  range(lengthOf(sea, name)).map((n) => along(bow!, orientation, n));

/** A seat's ships: all of them if we may see them, or else those sunk that can lie only one way. */
export function knownShips(sea: Sea, seat: number): Ship[] {
  const ships = sea.state.sides[seat]!.fleet?.ships ?? [];
  // Two who share a device get both fleets.
  if (ships.length && (seat === sea.mySeat || !sea.playing)) return ships;
  const { shots } = sea.state.sides[1 - seat]!;
  const wrecks: Ship[] = [];
  for (const [index, { outcome, ship: name, target }] of shots.entries()) {
    if (outcome !== pb.Shot_Outcome.SUNK) continue;
    const taken = wrecks.flatMap((wreck) => cellsOf(sea, wreck));
    const hits = shots
      .slice(0, index + 1)
      .filter((shot) => shot.outcome !== pb.Shot_Outcome.MISS && ["", name].includes(shot.ship));
    const fits = (cell: Cell) => hits.some((hit) => same(cell, hit.target)) && !among(taken, cell);
    const length = lengthOf(sea, name);
    const ways = (length > 1 ? [HORIZONTAL, VERTICAL] : [HORIZONTAL])
      .flatMap((orientation) =>
        range(length).map((n) => ({ name, orientation, bow: along(target!, orientation, -n) })),
      )
      .filter((ship) => cellsOf(sea, ship).every(fits));
    if (ways.length === 1) wrecks.push(...ways);
  }
  return wrecks;
}

export function targetsOf(move?: pb.Move): Cell[] {
  const action = move?.kind.case === "battleship" ? move.kind.value.action : undefined;
  return action?.case === "fire" ? action.value.targets : [];
}

/** Where a seat fired in its last turn. */
export function lastTargets({ steps }: Sea, seat: number): Cell[] {
  const last = steps.findLast(
    ({ event }) => event.seat === seat && event.kind.case === "battleship",
  );
  const kind = (last?.event.kind.value as pb.BattleshipEvent | undefined)?.kind;
  return kind?.case === "shotsFired" ? kind.value.shots.map((shot) => shot.target!) : [];
}
