// Sending a move, and remembering it until the stream has shown it.

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import type { Table } from "../games/kind";
import type { Game } from "../gen/tidelog/v1/game_pb";
import { type Move, MoveSchema } from "../gen/tidelog/v1/move_pb";
import { attempt, redraw } from "../screen";
import { games, requestId } from "../server/client";

export type NewMove = MessageInitShape<typeof MoveSchema>;

/** The last move sent, and the event by which all that it caused has been shown. */
let sent: { move: Move; shownBy: number } | undefined;

export const pendingMove = (latest: Game): Move | undefined =>
  sent && latest.sequence < sent.shownBy ? sent.move : undefined;

/** Resolves to whether the server accepts the move. */
export function play({ game, mySeat: seat, myTurn }: Table, move: NewMove): Promise<boolean> {
  if (!myTurn) return Promise.resolve(false);
  // With `seenSequence`, a move meant for a position that has passed is refused.
  const request = { gameId: game.id, seat, move, seenSequence: game.sequence };
  return attempt(async () => {
    const mine = (sent = { move: create(MoveSchema, move), shownBy: Infinity });
    redraw();
    try {
      const { events } = await games.makeMove({ ...request, requestId: requestId() });
      mine.shownBy = events.at(-1)!.sequence;
    } catch (refusal) {
      sent = undefined;
      throw refusal;
    }
  });
}

/** Resolves to whether the server would accept the move, and makes none. */
export const check = ({ game, mySeat: seat }: Table, move: NewMove): Promise<boolean> =>
  attempt(() => games.makeMove({ gameId: game.id, seat, move, validateOnly: true }));
