// boardgame.io makes a match on demand for any `matchID`. Here that is a public game with a label.

import type { JsonObject, JsonValue } from "@bufbuild/protobuf";
import type { Client } from "../../client.js";
import { type Game, Game_Status } from "../../messages.js";
import { seatsOf } from "../../position.js";
import { isRefused } from "../../refused.js";
import { seatRequest, settings } from "../../settings.js";

export interface Room {
  game: string;
  matchID: string;
  numPlayers: number;
  setupData?: JsonValue;
}

const LABEL = "boardgame-io-match";
const POLL_MS = 500;

/** A game of the room may have started or been called off since it was listed. */
function unlessTooLate(error: unknown): void {
  if (!isRefused(error, "WRONG_STATUS")) throw error;
}

/**
 * The id of the room's game, once it has started. Players who come at the same moment each create
 * one, so everyone keeps looking, and moves to the oldest.
 */
export async function gameInRoom(client: Client, room: Room, seat?: number): Promise<string> {
  const labels = { [LABEL]: room.matchID };
  let own: string | undefined;
  for (;;) {
    const { games } = await client.games.listGames({ customGame: room.game, labels });
    const oldest = (status: Game_Status): Game | undefined =>
      games.filter((game) => game.status === status).at(-1);
    const game = oldest(Game_Status.PLAYING) ?? oldest(Game_Status.WAITING);
    if (own && own !== game?.id) {
      await client.games.leaveGame({ gameId: own }).catch(unlessTooLate);
      own = undefined;
    }
    if (game?.status === Game_Status.PLAYING) return game.id;

    if (seat === undefined || (game && seatsOf(game, client.player?.id).includes(seat))) {
      if (seat !== undefined) own = game?.id;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    } else if (game) {
      const joined = await client.games.joinGame({ gameId: game.id, seat }).catch(unlessTooLate);
      own = joined?.game?.id;
    } else {
      const { numPlayers, setupData } = room;
      if (seat >= numPlayers) throw new RangeError(`playerID "${seat}" needs a greater numPlayers`);
      const options = (setupData === undefined ? {} : { setupData }) as JsonObject;
      const created = await client.games.createGame({
        settings: settings(room.game, { labels, options, visibility: "public" }),
        seats: Array.from({ length: numPlayers }, (_, at) =>
          seatRequest(at === seat ? "me" : "open"),
        ),
      });
      own = created.game?.id;
    }
  }
}
