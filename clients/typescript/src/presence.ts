// Who is at a game, kept current.

import { HEARTBEAT } from "./connection/retries.js";
import type { Answer, Question, Socket } from "./connection/socket.js";
import { type Liveness, Watch } from "./store.js";

export interface PresenceState extends Liveness {
  /** Those whose player watches the game, or did within the last 5 s. And bots. */
  seats: number[];
  spectators: number;
}

/** It is not `connected` before the server has answered, so nobody is shown as away by mistake. */
export class Presence extends Watch<PresenceState> {
  readonly #gameId: string;
  #present = { seats: [] as number[], spectators: 0 };
  #isCurrent = false;

  /** A match makes it: see `presence` there. */
  constructor(socket: Socket, gameId: string) {
    super(socket);
    this.#gameId = gameId;
    this.begin();
  }

  protected snapshot(): PresenceState {
    const { connected, error } = this.liveness;
    return { ...this.#present, connected: connected && this.#isCurrent, error };
  }

  protected ask(): Question {
    this.#isCurrent = false;
    return { case: "presence", value: { gameId: this.#gameId, heartbeat: HEARTBEAT } };
  }

  protected hear(answer: Answer): void {
    if (answer.case !== "presence" || !answer.value.presence) return;
    const { seats, spectators } = answer.value.presence;
    [this.#present, this.#isCurrent] = [{ seats, spectators }, true];
    this.changed();
  }
}
