// Sending a move, which is pending until the page shows the position after it.

import type { Match, MoveOptions, Position } from "tidelog";
import type { Table } from "../games/kind";
import { attempt, redraw } from "../screen";

/** The event by which all that our last move caused is shown. */
let shownBy = 0;

export const isPending = (shown: Position): boolean => shown.sequence < shownBy && !shown.over;

/** Resolves to whether the server accepts the move. */
export const play = (table: Table, move: Parameters<Match["move"]>[0]): Promise<boolean> =>
  send(table, (options) => table.match.move(move, options));

export const playText = (table: Table, text: string): Promise<boolean> =>
  send(table, (options) => table.match.moveText(text, options));

async function send(table: Table, move: (options: MoveOptions) => Promise<void>): Promise<boolean> {
  const { match, game, mySeat, myTurn } = table;
  if (!myTurn) return false;
  shownBy = Infinity;
  // With `seen`, a move meant for a position that has passed is refused.
  const isAccepted = await attempt(() => move({ seat: mySeat, seen: game.sequence }));
  shownBy = isAccepted ? match.getSnapshot().sequence : 0;
  redraw();
  return isAccepted;
}
