// The inbox, and a tournament. Neither has a cursor: each connection starts afresh.
import { HEARTBEAT } from "./connection/retries.js";
import { Game_Status } from "./messages.js";
import { position } from "./position.js";
import { Watch } from "./store.js";
export class Inbox extends Watch {
    #session;
    #games;
    /** The list that a new connection is sending. The old one shows until it is whole. */
    #incoming = new Map();
    constructor(session) {
        super(session.socket);
        this.#session = session;
        this.begin();
    }
    static async open(session) {
        const inbox = new Inbox(session);
        await inbox.until(() => inbox.#games !== undefined);
        return inbox;
    }
    snapshot() {
        const games = [...(this.#games?.values() ?? [])];
        return { games: games.map((it) => position(it, this.#session.playerId())), ...this.liveness };
    }
    ask() {
        this.#incoming = new Map();
        return { case: "myGames", value: { heartbeat: HEARTBEAT } };
    }
    hear(answer) {
        if (answer.case !== "myGames")
            return;
        const { game, removedGameId, caughtUp } = answer.value;
        if (game?.status === Game_Status.FINISHED)
            this.#incoming.delete(game.id);
        else if (game)
            this.#incoming.set(game.id, game);
        else if (removedGameId)
            this.#incoming.delete(removedGameId);
        else if (caughtUp)
            this.#games = this.#incoming;
        else
            return;
        if (this.#games === this.#incoming)
            this.changed();
    }
}
export class TournamentWatch extends Watch {
    id;
    #tournament;
    constructor(session, id) {
        super(session.socket);
        this.id = id;
        this.begin();
    }
    static async open(session, id) {
        const watch = new TournamentWatch(session, id);
        await watch.until(() => watch.#tournament !== undefined);
        return watch;
    }
    snapshot() {
        return { ...this.#tournament, ...this.liveness };
    }
    ask() {
        return { case: "tournament", value: { tournamentId: this.id, heartbeat: HEARTBEAT } };
    }
    hear(answer) {
        if (answer.case !== "tournament" || !answer.value.tournament)
            return;
        this.#tournament = answer.value.tournament;
        this.changed();
    }
}
