// Calls to the server: signing in, retrying, and reading refusals.

import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { ErrorInfoSchema } from "../gen/error_info_pb";
import { GameService } from "../gen/tidelog/v1/game_service_pb";
import { PlayerService } from "../gen/tidelog/v1/player_service_pb";
import { TournamentService } from "../gen/tidelog/v1/tournament_service_pb";
import { SERVER } from "./address";
import { keepPlayer, me } from "./player";

const RETRY_MS = 1000;
/** A call that takes longer may be on a dead connection, and is sent again. */
const CALL_MS = 15_000;
/** After any of these, the call may have taken effect or not. */
const TRANSIENT = [
  Code.Unavailable,
  // The server or a proxy has stopped waiting.
  Code.DeadlineExceeded,
  Code.Canceled,
  // How a broken connection looks through `fetch`.
  Code.Unknown,
  Code.Internal,
];

/** `since` is when the server was found to be out of reach, or 0 while it answers. */
export const outage = { since: 0, onChange: (): void => {} };

const authorize: Interceptor = (next) => (request) => {
  const player = me();
  if (player) request.header.set("authorization", `Bearer ${player.token}`);
  return next(request);
};

/** Sends the very same request until it is answered. Its request id makes it count once. */
const retry: Interceptor = (next) => async (request) => {
  if (request.stream) return next(request);
  for (;;) {
    try {
      const reply = await next({ ...request, signal: AbortSignal.timeout(CALL_MS) });
      endOutage();
      return reply;
    } catch (error) {
      await waitOut(error);
    }
  }
};

const transport = createGrpcWebTransport({ baseUrl: SERVER, interceptors: [authorize, retry] });
const players = createClient(PlayerService, transport);
export const games = createClient(GameService, transport);
export const tournaments = createClient(TournamentService, transport);

/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
export const requestId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Such as "ILLEGAL_MOVE", or "" for an error that is no refusal. */
export const reasonOf = (error: unknown): string =>
  ConnectError.from(error).findDetails(ErrorInfoSchema)[0]?.reason ?? "";

export async function signIn(name: string): Promise<void> {
  if (!me()) {
    const { player, token } = await players.createPlayer({ name });
    // Another tab may have been quicker, and its player may have a seat by now.
    if (!me()) keepPlayer({ id: player!.id, name, token });
  }
  if (me()!.name === name) return;
  await players.updatePlayer({ name });
  keepPlayer({ ...me()!, name });
}

/** Pauses after a lost connection, and throws any other error on. */
export async function waitOut(error: unknown): Promise<void> {
  const refused = !["", "TRY_AGAIN"].includes(reasonOf(error));
  if (refused || !TRANSIENT.includes(ConnectError.from(error).code)) {
    endOutage();
    throw error;
  }
  if (!outage.since) {
    console.warn(`${SERVER} is down, or was started without --cors-origin ${location.origin}`);
    outage.since = Date.now();
    outage.onChange();
  }
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

export function endOutage(): void {
  if (!outage.since) return;
  outage.since = 0;
  outage.onChange();
}
