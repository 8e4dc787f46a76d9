// A table at which Blue Lagoon is played, and what can be read off its position.

import * as pb from "tidelog";
import { among, type Cell } from "../cells";
import type { Table } from "../kind";

export type Lagoon = Table & {
  map: pb.LagoonMap;
  state: pb.BlueLagoonState;
  keepsVillages: boolean;
};

const rulesOf = (game: pb.Game) => game.settings!.rules.value as pb.BlueLagoonRules;

/** Whether the second phase starts from the villages of the first, as in the standard game. */
export const keepsVillages = (game: pb.Game): boolean =>
  rulesOf(game).variant !== pb.BlueLagoonRules_Variant.FRESH_START;

export const lagoonOf = (table: Table): Lagoon => ({
  ...table,
  map: rulesOf(table.game).board.value as pb.LagoonMap, // A game always reports a map.
  state: table.game.state.value as pb.BlueLagoonState,
  keepsVillages: keepsVillages(table.game),
});

export const legalCells = ({ myTurn, state }: Lagoon, piece: pb.Piece): Cell[] =>
  !myTurn ? [] : piece === pb.Piece.VILLAGE ? state.villageTargets : state.settlerTargets;

/** Whether a village here would be lost at half time, while others stay. */
export const isDoomed = (lagoon: Lagoon, cell: Cell): boolean =>
  lagoon.keepsVillages && among(lagoon.map.stoneCircles, cell);

/** Where each seat last put a piece. */
export function lastPlaced({ steps, game }: Lagoon): Cell[] {
  const cells = new Map<number | undefined, Cell>();
  for (const { event } of steps.slice(-game.seats.length)) {
    const kind = event.kind.case === "blueLagoon" ? event.kind.value.kind : undefined;
    if (kind?.case === "piecePlaced") cells.set(event.seat, kind.value.cell!);
  }
  return [...cells.values()];
}
