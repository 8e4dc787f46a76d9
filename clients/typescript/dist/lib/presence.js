// Who is at a game, kept current.
import { HEARTBEAT } from "./connection/retries.js";
import { Watch } from "./store.js";
/** It is not `connected` before the server has answered, so nobody is shown as away by mistake. */
export class Presence extends Watch {
    #gameId;
    #present = { seats: [], spectators: 0 };
    #isCurrent = false;
    /** A match makes it: see `presence` there. */
    constructor(socket, gameId) {
        super(socket);
        this.#gameId = gameId;
        this.begin();
    }
    snapshot() {
        const { connected, error } = this.liveness;
        return { ...this.#present, connected: connected && this.#isCurrent, error };
    }
    ask() {
        this.#isCurrent = false;
        return { case: "presence", value: { gameId: this.#gameId, heartbeat: HEARTBEAT } };
    }
    hear(answer) {
        if (answer.case !== "presence" || !answer.value.presence)
            return;
        const { seats, spectators } = answer.value.presence;
        [this.#present, this.#isCurrent] = [{ seats, spectators }, true];
        this.changed();
    }
}
