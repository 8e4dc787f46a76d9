// What boardgame.io's `Client({ multiplayer })` takes. It has the methods of its class `Transport`.
import { Session } from "./session.js";
/**
 * `matchID` is a game's id or a room's name, `playerID` a seat, and `credentials` a player's token.
 * The result is untyped, since boardgame.io's type admits only subclasses of its own.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function TidelogTransport(options) {
    const { server, name, game, setupData, storage, onError, ...rest } = options;
    for (const key in rest)
        throw new TypeError(`TidelogTransport has no option "${key}"`);
    if (!server)
        throw new TypeError('TidelogTransport needs { server: "http://127.0.0.1:50051" }');
    return (client) => new Transport({ server, name, game, setupData, storage, onError }, client);
}
class Transport {
    isConnected = false;
    #options;
    #client;
    #seating;
    #session;
    #connectionChanged = () => { };
    constructor(options, client) {
        const { matchID, playerID, credentials, numPlayers } = client;
        this.#options = options;
        this.#client = client;
        this.#seating = { matchID: matchID || "default", playerID, credentials, numPlayers };
    }
    subscribeToConnectionStatus(listener) {
        this.#connectionChanged = listener;
    }
    connect() {
        this.disconnect();
        const { matchID } = this.#seating;
        this.#session = new Session(this.#client.game, this.#seating, this.#options, {
            // Unlike an update, a sync may also go back, as it must after a refused move.
            show: (info) => this.#client.transportDataCallback({ type: "sync", args: [matchID, info] }),
            showConnection: (isConnected) => this.#setConnected(isConnected),
            report: (error) => this.#report(error),
        });
    }
    disconnect() {
        this.#session?.close();
        this.#session = undefined;
        this.#setConnected(false);
    }
    sendAction(state, action) {
        this.#session?.send(state, action);
    }
    sendChatMessage() {
        this.#report(new Error("TidelogTransport carries no chat messages"));
    }
    requestSync() {
        this.#session?.show();
    }
    updateMatchID(matchID) {
        this.#update({ matchID });
    }
    updatePlayerID(playerID) {
        this.#update({ playerID });
    }
    updateCredentials(credentials) {
        this.#update({ credentials });
    }
    #update(change) {
        this.#seating = { ...this.#seating, ...change };
        if (this.#session)
            this.connect();
    }
    #setConnected(isConnected) {
        if (isConnected === this.isConnected)
            return;
        this.isConnected = isConnected;
        this.#connectionChanged();
    }
    #report(error) {
        (this.#options.onError ?? console.error)(error);
    }
}
